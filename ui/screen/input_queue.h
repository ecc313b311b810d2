// Gets the person's input to a box's screen in order. Keys and the pointer go over RFB. Other characters go through
// the engine, since the VNC server has room for only a few beyond the US layout, and never frees that room.
#pragma once

#include "core/result.h"

#include <QObject>
#include <QPoint>
#include <QSet>
#include <QTimer>

#include <deque>
#include <string>

namespace vitrine::ui {

class EngineClient;
class ScreenLink;

class InputQueue : public QObject
{
    Q_OBJECT

public:
    InputQueue(ScreenLink &link, EngineClient &client, std::string boxId);

    void key(quint32 keysym, bool down);
    void pointer(QPoint position, int buttons);
    void text(QString characters);

signals:
    void failed(const vitrine::Error &why);

private:
    struct Item
    {
        enum Kind { Key, Pointer, Text };
        Kind kind = Key;
        quint32 keysym = 0;
        bool down = false;
        QPoint position;
        int buttons = 0;
        QString characters;
    };
    enum class Phase { Flowing, Syncing, Typing };

    void flow();
    void type();

    ScreenLink &m_link;
    EngineClient &m_client;
    std::string m_boxId;
    std::deque<Item> m_items;
    Phase m_phase = Phase::Flowing;
    bool m_isSynced = true; // nothing is on its way over RFB that text could overtake
    QSet<quint32> m_shifts; // that are down
    QTimer m_patience;
};

} // namespace vitrine::ui
