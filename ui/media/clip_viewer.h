// Shows what one step has kept: its recordings in the player, and its pictures, one at a time.
#pragma once

#include "ui/media/clip.h"
#include "ui/widgets/surfaces.h"

#include <functional>

class QStackedWidget;
class QTabBar;

namespace vitrine::ui {

class PictureView;
class Player;
class Session;

class ClipViewer : public Card
{
public:
    // `finished` is called when the last recording has played, or has failed.
    ClipViewer(Session &session, std::function<void()> finished, QWidget *parent);

    // The clip that is on show goes on if it is among them.
    void setClips(std::vector<Clip> clips, bool plays);
    void playFromFirst();
    void focusPlayer();

private:
    void showClip(int index, bool plays);

    std::vector<Clip> m_clips;
    std::string m_shownId;
    QTabBar *m_tabs;
    QWidget *m_head;
    QStackedWidget *m_stack;
    Player *m_player;
    PictureView *m_picture;
};

} // namespace vitrine::ui
