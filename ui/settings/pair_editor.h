// Rows of two fields each, which the person adds and removes.
#pragma once

#include <QWidget>

#include <vector>

class QBoxLayout;
class QPushButton;

namespace vitrine::ui {

class CheckedField;

class PairEditor : public QWidget
{
public:
    struct Column
    {
        const char *name; // of its fields, with the row's number after it
        QString label;
        QString placeholder;
        bool isHidden = false; // as a password is
    };
    struct Pair
    {
        CheckedField *first;
        CheckedField *second;
    };

    // The button that adds a row is named `name`.
    PairEditor(Column first, Column second, const QString &addText, const char *name, QWidget *parent);

    Pair addPair(const QString &first = {}, const QString &second = {});
    // Without the rows in which both fields are blank.
    std::vector<Pair> pairs() const;

private:
    CheckedField *field(const Column &column, const QString &text, QWidget *parent) const;

    Column m_first;
    Column m_second;
    QBoxLayout *m_rows;
    QPushButton *m_add;
    std::vector<Pair> m_pairs;
    int m_made = 0;
};

} // namespace vitrine::ui
