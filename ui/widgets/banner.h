// A message inside a page, with at most one thing to do about it.
#pragma once

#include "ui/theme/theme.h"

#include <QWidget>

#include <functional>

class QPushButton;

namespace vitrine::ui {

class Label;

class Banner : public QWidget
{
public:
    enum class Kind { News, Warning, Failure };

    Banner(Kind kind, const char *name, QWidget *parent);

    // An empty message hides the banner, as it is at first.
    void setMessage(const QString &message);
    void setAction(const QString &text, const std::function<void()> &action);

    QSize sizeHint() const override;

protected:
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_fill;
    Label *m_message;
    QPushButton *m_action;
};

} // namespace vitrine::ui
