#include "ui/session/inventory.h"

#include <algorithm>

namespace vitrine::ui {

Inventory::Inventory(EngineClient &client, EventStream &stream)
    : m_client(client)
{
    m_burst.setSingleShot(true);
    m_burst.setInterval(30ms);
    m_ageing.setSingleShot(true);
    m_ageing.setInterval(30s);
    connect(&m_burst, &QTimer::timeout, this, &Inventory::announce);
    connect(&m_ageing, &QTimer::timeout, this, &Inventory::announce);
    connect(&stream, &EventStream::boxChanged, this, &Inventory::putBox);
    connect(&stream, &EventStream::imageChanged, this, &Inventory::putImage);
}

void Inventory::reload()
{
    m_client.call(operations::list, {.all = true}, this, [this, ticket = m_boxLoad.begin()](Result<BoxList> list) {
        if (!m_boxLoad.isCurrent(ticket))
            return;
        const std::vector<BoxSummary> missed = m_boxLoad.finish();
        if (!list)
            return emit loadFailed(list.error());
        m_boxes = std::move(list->boxes);
        for (const BoxSummary &box : missed)
            putBox(box);
        m_loaded = true;
        announce();
    });
    m_client.call(operations::images, {}, this, [this, ticket = m_imageLoad.begin()](Result<ImageList> list) {
        if (!m_imageLoad.isCurrent(ticket))
            return;
        const std::vector<ImageInfo> missed = m_imageLoad.finish();
        if (!list)
            return emit loadFailed(list.error());
        m_images = std::move(list->images);
        for (const ImageInfo &image : missed)
            putImage(image);
        emit imagesChanged();
    });
}

const BoxSummary *Inventory::find(const std::string &id) const
{
    const auto found = std::ranges::find(m_boxes, id, &BoxSummary::id);
    return found == m_boxes.end() ? nullptr : &*found;
}

void Inventory::introduce(const BoxSummary &box)
{
    if (!find(box.id))
        putBox(box);
}

void Inventory::putBox(const BoxSummary &box)
{
    m_boxLoad.note(box);
    if (const auto known = std::ranges::find(m_boxes, box.id, &BoxSummary::id); known != m_boxes.end())
        *known = box;
    else
        m_boxes.insert(std::ranges::lower_bound(m_boxes, box.createdAt, std::greater(), &BoxSummary::createdAt), box);
    if (!m_burst.isActive())
        m_burst.start();
}

void Inventory::putImage(const ImageInfo &image)
{
    m_imageLoad.note(image);
    if (const auto known = std::ranges::find(m_images, image.name, &ImageInfo::name); known != m_images.end())
        *known = image;
    else
        m_images.push_back(image);
    emit imagesChanged();
}

void Inventory::announce()
{
    m_burst.stop();
    if (!m_boxes.empty())
        m_ageing.start();
    emit boxesChanged();
}

} // namespace vitrine::ui
