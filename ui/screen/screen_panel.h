// The card with a box's screen: live while it can be, under a bar that says who is acting on it.
#pragma once

#include "protocol/box_types.h"
#include "ui/screen/input_queue.h"
#include "ui/screen/screen_link.h"
#include "ui/widgets/surfaces.h"

#include <QDeadlineTimer>

#include <memory>
#include <optional>

class QScrollArea;
class QStackedLayout;

namespace vitrine::ui {

class Banner;
class FullScreen;
class PictureView;
class ScreenBar;
class ScreenControls;
class ScreenView;
class Session;

class ScreenPanel : public Card
{
public:
    ScreenPanel(Session &session, const std::string &boxId, QWidget *parent);
    ~ScreenPanel() override;

    // The box's pixels as they were last seen live, or a null picture.
    QImage frame() const { return m_link.frame(); }
    // Where the person's mouse is in frame(), with or without control. A pointer that the agent moves is drawn in it.
    std::optional<QPoint> pointer() const;
    bool isPressed() const;

protected:
    bool event(QEvent *event) override;

private:
    QWidget *makeStage();
    void refresh();
    void setControlled(bool controlled);
    void hugScreen();
    QString connectionText(const BoxSummary &box) const;
    void keepControl();
    void setFullScreen(bool full);
    void pasteIntoBox();
    void copyFromBox();
    void tell(Banner *banner, const QString &message);

    Session &m_session;
    std::string m_boxId;
    ScreenLink m_link;
    InputQueue m_input;
    QWidget *m_content; // all that goes full screen
    ScreenBar *m_bar;
    ScreenView *m_view = nullptr;
    QScrollArea *m_live = nullptr;
    PictureView *m_poster = nullptr;
    QWidget *m_blank = nullptr;
    QStackedLayout *m_stage = nullptr;
    Banner *m_news = nullptr;
    Banner *m_failure = nullptr;
    FullScreen *m_fullScreen = nullptr;
    std::unique_ptr<ScreenControls> m_controls; // while the person has control
    QSize m_shape{16, 10};
    QTimer m_second;
    QTimer m_told;
    QDeadlineTimer m_justExtended;
    bool m_shown = false;
    bool m_hadControl = false;
};

} // namespace vitrine::ui
