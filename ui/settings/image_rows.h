// The engine's images, each with its build's progress and what can be done to it.
#pragma once

#include "protocol/image_types.h"
#include "ui/widgets/item_list.h"

namespace vitrine::ui {

class Session;

// Hidden while it has no row.
class ImageRows : public ItemList
{
public:
    enum class Shows {
        All,
        Unfinished, // being built, or failed
        Default     // the one that a box gets unless it names another
    };

    ImageRows(Session &session, Shows shows, QWidget *parent);

private:
    void refresh();
    bool isShown(const ImageInfo &image) const;
    std::vector<ItemAction> actionsFor(const ImageInfo &image);
    void fetch(const ImageInfo &image);
    void remove(const ImageInfo &image);

    Session &m_session;
    Shows m_shows;
};

} // namespace vitrine::ui
