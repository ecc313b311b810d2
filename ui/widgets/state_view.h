// Shows some content, or in its place that it is loading, is empty or could not be had.
#pragma once

#include "ui/theme/icons.h"

#include <QWidget>

#include <functional>

class QPushButton;
class QTimer;

namespace vitrine::ui {

class Label;

// Its parts are named "<name>Title", "<name>Text" and "<name>Action". It begins by showing the content.
class StateView : public QWidget
{
public:
    enum class State { Content, Loading, Empty, Error };

    // `content` may be null.
    StateView(QWidget *content, const char *name, QWidget *parent);

    State state() const { return m_state; }
    void showContent();
    // Blank for a moment, so that a quick answer does not flicker. Nothing moves, so waiting costs no CPU.
    void showLoading(const QString &sentence);
    void showEmpty(Icon picture, const QString &title, const QString &sentence);
    // With "Try again", if there is a `retry`.
    void showError(const QString &title, const QString &sentence, std::function<void()> retry = {});
    // A button beneath the message, until the state next changes.
    void setAction(const QString &text, std::function<void()> action);

private:
    class Badge;
    void enter(State state, Icon picture, const QString &title, const QString &sentence);

    State m_state = State::Content;
    QWidget *m_content;
    Badge *m_badge;
    Label *m_title;
    Label *m_text;
    QPushButton *m_button;
    QWidget *m_message;
    QTimer *m_patience;
    std::function<void()> m_action;
};

} // namespace vitrine::ui
