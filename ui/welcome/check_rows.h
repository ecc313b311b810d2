// The doctor's checks of the engine's machine: a verdict, what is wrong with its cure, and on request all the rest.
#pragma once

#include "protocol/doctor_types.h"
#include "ui/widgets/item_list.h"

namespace vitrine::ui {

class Session;

class CheckRows : public ItemList
{
public:
    CheckRows(Session &session, QWidget *parent);

private:
    void refresh();
    Item verdict();

    std::function<void()> m_examine;
    DoctorReport m_report;
    bool m_showsAll = false;
    bool m_isExamining = false;
};

} // namespace vitrine::ui
