// What the engine keeps on the disk, and for how long.
#include "protocol/storage_types.h"
#include "ui/settings/follow.h"
#include "ui/settings/sections.h"
#include "ui/settings/settings_card.h"
#include "ui/settings/usage_bar.h"
#include "ui/text/sizes.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_page.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

namespace vitrine::ui {
namespace {

class StorageSection : public DocumentPage
{
public:
    StorageSection(Session &session, QWidget *parent)
        : DocumentPage({}, {}, "storageSettings", parent)
        , m_session(session)
        , m_problem(new Banner(Banner::Kind::Failure, "diskProblem", this))
        , m_evicted(new Banner(Banner::Kind::Warning, "mediaEvicted", this))
        , m_total((new Label({}, Type::Strong, Tone::Text, this))->named("storageTotal"))
        , m_free(new Label({}, Type::Body, Tone::Muted, this))
        , m_bar(new UsageBar(this))
        , m_prune(button({}, "prune", this))
    {
        auto *card = new Card(this);
        auto *states = new StateView(
            pane(column({row({m_total, spring(), m_free}), m_bar, row({m_prune, spring()})}, 12, {15, 13, 15, 13}),
                 card),
            "storageState", card);
        card->setLayout(column({states}));
        m_prune->hide();
        addSection(Tr::tr("In use"), {}, pane(column({m_problem, m_evicted, card}), this));
        addRetention();

        m_reload = follow(session, operations::storage, *states, Tr::tr("The disk could not be measured"),
                          [this, states](const Storage &storage) {
                              m_storage = storage;
                              states->showContent();
                              refresh();
                              measureImages();
                          });
        connect(&session.stream(), &EventStream::received, this, [this](const ServerEvent &event) {
            if (event.type == events::storage)
                m_reload();
        });
        connect(m_prune, &QPushButton::clicked, this, [this] {
            m_prune->setEnabled(false);
            m_session.perform(operations::pruneImages, {}, this, [this](bool) {
                m_prune->setEnabled(true);
                m_reload();
            });
        });
    }

private:
    void addRetention()
    {
        addSection(Tr::tr("Retention"), {},
                   (new SettingsCard(m_session, this))
                       ->addNumber("keepMediaDays", Tr::tr("Keep screenshots and recordings for"), {}, Tr::tr("days"))
                       ->addNumber("maxMediaMb", Tr::tr("Room for screenshots and recordings"),
                                   Tr::tr("Beyond it, the oldest go early."), Tr::tr("MiB"))
                       ->addNumber("keepCopiesHours", Tr::tr("Keep commands' full output and copies of files for"), {},
                                   Tr::tr("hours")));
        addSection(Tr::tr("Limits"), {},
                   (new SettingsCard(m_session, this))
                       ->addNumber("minFreeDiskMb", Tr::tr("Leave free on the disk"),
                                   Tr::tr("Below it, boxes may not write."), Tr::tr("MiB"))
                       ->addNumber("maxImageMb", Tr::tr("Largest image"), {}, Tr::tr("MiB"))
                       ->addNumber("maxSnapshots", Tr::tr("Snapshots"), {}, {}));
    }

    // Apart from the rest, as the image store may be on another disk, and slower to measure.
    void measureImages()
    {
        m_session.client().call(operations::imageUsage, {}, this, [this](const Result<ImageUsage> &usage) {
            if (!usage)
                return m_problem->setMessage(errorText(usage.error()));
            m_images = *usage;
            refresh();
        });
    }

    void refresh()
    {
        const std::vector<UsageBar::Part> parts{{Tr::tr("Images"), m_images.bytes, Tone::Accent},
                                                {Tr::tr("Boxes"), m_storage.boxBytes, Tone::Good},
                                                {Tr::tr("Snapshots"), m_storage.snapshotBytes, Tone::Attention},
                                                {Tr::tr("Media"), m_storage.mediaBytes, Tone::Text},
                                                {Tr::tr("Output"), m_storage.outputBytes, Tone::Neutral}};
        std::int64_t total = 0;
        for (const UsageBar::Part &part : parts)
            total += part.bytes;
        m_bar->setParts(parts);
        m_total->setText(bytesText(total));
        m_free->setText(Tr::tr("%1 free of %2").arg(bytesText(m_storage.freeBytes), bytesText(m_storage.totalBytes)));
        m_prune->setText(Tr::tr("Free %1 of old image versions").arg(bytesText(m_images.reclaimableBytes)));
        m_prune->setVisible(m_images.reclaimableBytes > 0);
        m_problem->setMessage(plainLine(m_storage.problem, 600));
        m_evicted->setMessage(m_storage.evicted
                                  ? Tr::tr("Screenshots and recordings up to %1 were deleted early, for want of room.")
                                        .arg(clockText(m_storage.evicted->capturedUntil))
                                  : QString());
    }

    Session &m_session;
    Banner *m_problem;
    Banner *m_evicted;
    Label *m_total;
    Label *m_free;
    UsageBar *m_bar;
    QPushButton *m_prune;
    Storage m_storage;
    ImageUsage m_images;
    std::function<void()> m_reload;
};

} // namespace

QWidget *storageSection(Session &session, QWidget *parent)
{
    return new StorageSection(session, parent);
}

} // namespace vitrine::ui
