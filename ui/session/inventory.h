// What the engine has, its boxes and its images, kept current from events.
#pragma once

#include "ui/session/event_stream.h"
#include "ui/session/snapshot.h"

#include <QTimer>

namespace vitrine::ui {

class Inventory : public QObject
{
    Q_OBJECT

public:
    Inventory(EngineClient &client, EventStream &stream);

    void reload();
    // Forgets everything, also the answers that are on their way.
    void clear();
    bool isLoaded() const { return m_loaded; }
    const std::vector<BoxSummary> &boxes() const { return m_boxes; } // newest first
    const std::vector<ImageInfo> &images() const { return m_images; }
    // Valid until the event loop next runs.
    const BoxSummary *find(const std::string &id) const;
    // For a box that was just started, whose first event may still be on its way.
    void introduce(const BoxSummary &box);

signals:
    // Once for a burst of events, and now and then while there are boxes, as "2 min ago" grows old.
    void boxesChanged();
    void imagesChanged();
    void loadFailed(const vitrine::Error &why);

private:
    template<class Operation, class Item, class Show>
    void load(const Operation &operation, const typename Operation::Arguments &arguments, Snapshot<Item> &snapshot,
              Show show);
    void putBox(const BoxSummary &box);
    void putImage(const ImageInfo &image);
    void announce();

    EngineClient &m_client;
    std::vector<BoxSummary> m_boxes;
    std::vector<ImageInfo> m_images;
    Snapshot<BoxSummary> m_boxLoad;
    Snapshot<ImageInfo> m_imageLoad;
    QTimer m_burst;
    QTimer m_ageing;
    bool m_loaded = false;
};

} // namespace vitrine::ui
