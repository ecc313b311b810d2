// The backgrounds that pages are built from: cards, flat bands and rules.
#pragma once

#include "ui/theme/theme.h"

#include <QWidget>

namespace vitrine::ui {

// A rectangle of one colour.
class Band : public QWidget
{
public:
    Band(Tone tone, QWidget *parent);
    void setTone(Tone tone);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_tone;
};

// A line one pixel thick.
QWidget *rule(QWidget *parent, Qt::Orientation orientation = Qt::Horizontal);

// A rounded surface on the window. Its children may reach its edges: the corners are cut from them too.
class Card : public Band
{
public:
    explicit Card(QWidget *parent);
    void setEdge(Tone tone, int thickness);

protected:
    bool event(QEvent *event) override;

private:
    class Edge;
    Edge *m_edge = nullptr;
};

Card *titledCard(const QString &title, QWidget *content, QWidget *parent);
// A heading and a sentence, centred, for a place that has nothing to show.
QWidget *emptyState(const QString &title, const QString &sentence, QWidget *parent);

} // namespace vitrine::ui
