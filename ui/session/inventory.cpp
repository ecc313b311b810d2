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

// Hands `show` the answer and the events that came meanwhile, unless a newer load has begun.
template<class Operation, class Item, class Show>
void Inventory::load(const Operation &operation, const typename Operation::Arguments &arguments,
                     Snapshot<Item> &snapshot, Show show)
{
    m_client.call(operation, arguments, this, [this, &snapshot, show, ticket = snapshot.begin()](auto answer) {
        if (!snapshot.isCurrent(ticket))
            return;
        const std::vector<Item> missed = snapshot.finish();
        if (answer)
            show(answer.take(), missed);
        else
            emit loadFailed(answer.error());
    });
}

void Inventory::reload()
{
    load(operations::list, {.all = true}, m_boxLoad, [this](BoxList list, const std::vector<BoxSummary> &missed) {
        m_boxes = std::move(list.boxes);
        for (const BoxSummary &box : missed)
            putBox(box);
        m_loaded = true;
        announce();
    });
    load(operations::images, {}, m_imageLoad, [this](ImageList list, const std::vector<ImageInfo> &missed) {
        m_images = std::move(list.images);
        for (const ImageInfo &image : missed)
            putImage(image);
        emit imagesChanged();
    });
}

void Inventory::clear()
{
    m_boxLoad.begin();
    m_boxLoad.finish();
    m_imageLoad.begin();
    m_imageLoad.finish();
    m_boxes.clear();
    m_images.clear();
    m_loaded = false;
    announce();
    emit imagesChanged();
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
