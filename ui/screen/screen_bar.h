// The bar above a box's screen: who is acting on it, how the connection stands, and the viewer's buttons.
#pragma once

#include "protocol/box_types.h"
#include "ui/widgets/surfaces.h"

class QPushButton;

namespace vitrine::ui {

class Label;
class Session;

class ScreenBar : public Band
{
public:
    struct Viewing
    {
        QString connection;
        bool hasPicture = false; // a live one, or one that was
        bool isLive = false;
        bool isFullScreen = false;
        QString screenSize; // follows `connection` where there is room
    };

    ScreenBar(Session &session, const std::string &boxId, QWidget *parent);

    void showBox(const BoxSummary &box, const Viewing &viewing);

    QPushButton *const paste;
    QPushButton *const copy;
    QPushButton *const actualSize;
    QPushButton *const fullScreen;

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void showActivity(const BoxSummary &box);
    void makeRoom();

    Label *m_doing;
    Label *m_timing;
    Label *m_connection;
    QWidget *m_recording;
    QWidget *m_control; // for full screen, where the page's own is out of sight
    Viewing m_viewing;
    bool m_inControl = false;
};

} // namespace vitrine::ui
