#include "api/thumbnail_feed.h"

#include "api/services.h"
#include "core/text.h"
#include "core/unix_socket.h"
#include "protocol/thumbnail_messages.h"
#include "store/output_table.h"

#include <algorithm>

namespace vitrine {
namespace {

constexpr Millis quickestPace = 500ms;
constexpr Millis pacePerBox = 60ms; // so that a stream costs about the same however many boxes it has
constexpr Millis textPace = 1s;
constexpr Millis retryPause = 5s;
constexpr int outputBytes = 1200;

using Send = std::function<void(const Thumbnail &, const std::string &png)>;

// Follows one box: its screen while that has a window, and otherwise its latest command.
class Watch
{
public:
    Watch(Services &services, BoxPtr box, int side, Millis pace, Send send)
        : m_services(services)
        , m_box(std::move(box))
        , m_side(side)
        , m_pace(pace)
        , m_send(std::move(send))
        , m_showsPicture(m_box->screenOn && m_box->status == BoxState::Ready) // or its text would flash by
    {
        boxChanged();
    }

    void boxChanged()
    {
        if (!m_box->screenOn || !isAlive(m_box->status))
            leaveScreen();
        else if (!m_screen && !m_nextPicture)
            askSoon(0ms);
        m_textIsStale = true;
        readText();
    }

    // The next picture is not made before the last has left.
    void delivered()
    {
        if (std::exchange(m_awaitsDelivery, false))
            askSoon(m_pace);
    }

private:
    void leaveScreen()
    {
        m_screen.reset();
        m_nextPicture.reset();
        m_awaitsDelivery = m_showsPicture = false;
    }

    void askSoon(Millis pause)
    {
        m_nextPicture = m_services.loop.after(pause, [this] {
            // A frozen screen answers when it thaws. Not Boxes::screend(), which would wake it.
            if (!m_screen) {
                Result<UniqueFd> socket = connectUnix(m_services.folder.screendSocket(m_box->id));
                if (!socket)
                    return askSoon(retryPause);
                m_screen = std::make_unique<Channel>(m_services.loop, socket.take(), "the box's screen",
                                                     std::size_t{Thumbnail::maxPngBytes});
            }
            m_screen->call(screend::NextThumbnail{m_side}, Channel::noDeadline,
                           [this](const Result<screend::SmallPicture> &picture) { show(picture); });
        });
    }

    void show(const Result<screend::SmallPicture> &picture)
    {
        const auto size = picture ? pngSize(picture->attached.payload) : std::nullopt;
        m_showsPicture = size && std::max(size->first, size->second) <= std::uint32_t(m_side);
        if (m_showsPicture) {
            m_sentText.reset();
            m_awaitsDelivery = true;
            return m_send({m_box->id, int(picture->attached.payload.size())}, picture->attached.payload);
        }
        if (!picture)
            m_screen.reset();
        askSoon(picture ? m_pace : retryPause);
        m_textIsStale = true;
        readText();
    }

    void readText()
    {
        if (!m_textIsStale || m_showsPicture || std::exchange(m_isReadingText, true))
            return;
        m_textIsStale = false;
        m_services.outputs.read(m_box, latestCommand(*m_services.database, m_box->id).valueOr({}),
                                m_guard([this](const Result<StepDetail> &step) { showText(step.valueOr({})); }),
                                outputBytes);
    }

    void showText(const StepDetail &step)
    {
        // Nothing announces output, so a command that runs is read again. A server would run for ever, and is not.
        m_textIsStale = m_textIsStale || (!step.id.empty() && !step.ok);
        m_nextText = m_services.loop.after(std::max(textPace, m_pace), [this] {
            m_isReadingText = false;
            readText();
        });
        const std::string output = step.output ? step.output->out + step.output->err : "";
        const std::pair text(oneLine(step.summary, 200), std::string(utf8Tail(output, outputBytes)));
        if (!m_showsPicture && std::exchange(m_sentText, text) != text)
            m_send({m_box->id, 0, text.first, text.second}, {});
    }

    Services &m_services;
    BoxPtr m_box;
    int m_side;
    Millis m_pace;
    Send m_send;
    bool m_showsPicture;
    std::unique_ptr<Channel> m_screen;
    Registration m_nextPicture;
    bool m_awaitsDelivery = false;
    std::optional<std::pair<std::string, std::string>> m_sentText;
    Registration m_nextText;
    bool m_textIsStale = false;
    bool m_isReadingText = false;
    Guard m_guard;
};

class Feed : public ByteSource
{
public:
    Feed(Services &services, const std::vector<std::string> &boxIds, int side)
        : m_loop(services.loop)
    {
        const Millis pace = std::max(quickestPace, pacePerBox * int(boxIds.size()));
        const Send send = [this](const Thumbnail &head, const std::string &png) {
            m_unread[head.id] = concat(toJson(head).dump(), '\n', png);
            answerSoon();
        };
        for (const std::string &id : boxIds) {
            if (const BoxPtr box = services.boxes.findRunning(id).valueOr(nullptr))
                m_watches.try_emplace(id, services, box, side, pace, send);
        }
        m_boxChanged = services.boxes.changed.listen([this](const Box &box) {
            if (const auto watch = m_watches.find(box.id); watch != m_watches.end())
                watch->second.boxChanged();
        });
    }

    void read(Done<std::string> done) override
    {
        // The answer's head leaves with its first piece.
        if (!std::exchange(m_hasBegun, true))
            return done(std::string("\n"));
        m_reader = std::move(done);
        answerSoon();
    }

private:
    // In a later turn, since whoever gets a piece may end the stream.
    void answerSoon()
    {
        if (!m_reader || m_unread.empty())
            return;
        m_answer = m_loop.after(0ms, [this] {
            std::string piece;
            for (const auto &[id, part] : std::exchange(m_unread, {})) {
                piece += part;
                m_watches.at(id).delivered();
            }
            std::exchange(m_reader, nullptr)(std::move(piece));
        });
    }

    EventLoop &m_loop;
    std::map<std::string, std::string> m_unread; // only the newest of each box
    Done<std::string> m_reader;
    bool m_hasBegun = false;
    Registration m_answer;
    std::map<std::string, Watch> m_watches;
    Registration m_boxChanged;
};

} // namespace

std::shared_ptr<ByteSource> followThumbnails(Services &services, const std::vector<std::string> &boxIds, int side)
{
    return std::make_shared<Feed>(services, boxIds, side);
}

} // namespace vitrine
