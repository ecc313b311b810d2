#include "ui/screen/input_queue.h"

#include "protocol/input_types.h"
#include "ui/screen/keysyms.h"
#include "ui/screen/screen_link.h"
#include "ui/session/engine_client.h"

#include <utility>

namespace vitrine::ui {

InputQueue::InputQueue(ScreenLink &link, EngineClient &client, std::string boxId)
    : m_link(link)
    , m_client(client)
    , m_boxId(std::move(boxId))
{
    m_patience.setSingleShot(true);
    m_patience.setInterval(2s);
    connect(&m_patience, &QTimer::timeout, this, &InputQueue::type);
    connect(&link, &ScreenLink::synced, this, &InputQueue::type);
    // The server lets go of a viewer's keys when it leaves, and keys that arrive late do harm.
    connect(&link, &ScreenLink::liveChanged, this, [this] {
        m_items.clear();
        m_shifts.clear();
        if (m_phase == Phase::Syncing)
            m_phase = Phase::Flowing;
    });
}

void InputQueue::key(quint32 keysym, bool down)
{
    m_items.push_back({.kind = Item::Key, .keysym = keysym, .down = down});
    flow();
}

void InputQueue::pointer(QPoint position, int buttons)
{
    m_items.push_back({.kind = Item::Pointer, .position = position, .buttons = buttons});
    flow();
}

void InputQueue::text(QString characters)
{
    characters.removeIf([](QChar one) { return one.category() == QChar::Other_Control && one != '\n' && one != '\t'; });
    if (characters.isEmpty() || !m_link.isLive())
        return;
    if (m_items.empty() || m_items.back().kind != Item::Text)
        m_items.push_back({.kind = Item::Text});
    m_items.back().characters += characters;
    flow();
}

void InputQueue::flow()
{
    for (; m_phase == Phase::Flowing && !m_items.empty(); m_items.pop_front()) {
        const Item &item = m_items.front();
        if (item.kind == Item::Text) {
            // A Shift that is down would change the character. It has done its work already.
            for (const quint32 shift : m_shifts)
                m_link.sendKey(shift, false);
            m_phase = Phase::Syncing;
            if (m_isSynced && m_shifts.empty())
                return type();
            m_link.sync();
            return m_patience.start();
        }
        m_isSynced = false;
        if (item.kind == Item::Pointer) {
            m_link.sendPointer(item.position, item.buttons);
            continue;
        }
        m_link.sendKey(item.keysym, item.down);
        if (isShift(item.keysym) && item.down)
            m_shifts.insert(item.keysym);
        else
            m_shifts.remove(item.keysym);
    }
}

void InputQueue::type()
{
    if (m_phase != Phase::Syncing)
        return;
    m_patience.stop();
    m_phase = Phase::Typing;
    m_isSynced = true;
    const InputRequest request{.id = m_boxId, .actions = {{.type = m_items.front().characters.toStdString()}}};
    m_items.pop_front();
    m_client.call(operations::input, request, this, [this](const Result<InputResult> &typed) {
        for (const quint32 shift : m_shifts)
            m_link.sendKey(shift, true);
        m_phase = Phase::Flowing;
        flow();
        if (!typed)
            emit failed(typed.error());
    });
}

} // namespace vitrine::ui
