// The card with a box's screen: live while it can be, under a bar that says who is acting on it.
#pragma once

#include "protocol/box_types.h"
#include "ui/screen/screen_link.h"
#include "ui/widgets/surfaces.h"

#include <QDeadlineTimer>

class QStackedLayout;

namespace vitrine::ui {

class Label;
class PictureView;
class ScreenView;
class Session;

class ScreenPanel : public Card
{
public:
    ScreenPanel(Session &session, const std::string &boxId, QWidget *parent);
    ~ScreenPanel() override;

protected:
    bool event(QEvent *event) override;

private:
    void refresh();
    void hugScreen();
    void showBar(const BoxSummary &box);
    QString connectionText(const BoxSummary &box) const;
    void keepControl();

    Session &m_session;
    std::string m_boxId;
    ScreenLink m_link;
    Band *m_bar;
    Label *m_doing;
    Label *m_timing;
    Label *m_connection;
    QWidget *m_recording;
    ScreenView *m_view;
    PictureView *m_poster;
    QWidget *m_blank;
    QStackedLayout *m_stage;
    QSize m_shape{16, 10};
    QTimer m_second;
    QDeadlineTimer m_justExtended;
    bool m_shown = false;
    bool m_hadControl = false;
};

} // namespace vitrine::ui
