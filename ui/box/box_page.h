// One box: its live screen, its steps and its screenshots, and the buttons that stop it or take it over.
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
