// One box: a tab for each view of it, and the buttons that use, fork, stop or take it over.
#pragma once

#include "ui/box/box_frame.h"

namespace vitrine::ui {

class BoxPage : public BoxFrame
{
public:
    BoxPage(Session &session, const std::string &boxId, const Navigate &navigate, QWidget *parent);

private:
    void addTabs();
    QWidget *screenTab(QWidget *parent);
    void warnOfLimits();
};

} // namespace vitrine::ui
