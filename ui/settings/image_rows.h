// The engine's images, each with its build's progress or a button that builds it.
#pragma once

#include "ui/widgets/surfaces.h"

#include <map>
#include <string>

namespace vitrine::ui {

class Session;

// Hidden while it has no row.
class ImageRows : public Card
{
public:
    enum class Shows { All, Unfinished }; // unfinished: being built, or failed

    ImageRows(Session &session, Shows shows, QWidget *parent);

private:
    class Row;
    void refresh();

    Session &m_session;
    Shows m_shows;
    std::map<std::string, Row *> m_rows;
};

} // namespace vitrine::ui
