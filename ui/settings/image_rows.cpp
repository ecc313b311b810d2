#include "ui/settings/image_rows.h"

#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/theme/painting.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QLocale>
#include <QProgressBar>

namespace vitrine::ui {

class ImageRows::Row : public QWidget
{
public:
    Row(Session &session, const std::string &name, QWidget *parent)
        : QWidget(parent)
        , m_rule(rule(this))
        , m_title(new Label({}, Type::Strong, Tone::Text, this))
        , m_detail((new Label({}, Type::Body, Tone::Muted, this))->wrapped(3))
        , m_state((new Label({}, Type::Body, Tone::Muted, this))->named("imageState"))
        , m_progress(new QProgressBar(this))
        , m_build(button({}, "build", this))
    {
        setObjectName("image " + QString::fromStdString(name));
        m_progress->setFixedWidth(200);
        m_progress->setAccessibleName(Tr::tr("Progress of the build"));
        connect(m_build, &QPushButton::clicked, this, [&session, name] {
            session.perform(operations::buildImage, {name, true});
        });
        setLayout(column(
            {m_rule,
             row({{column({m_title, row({gap(dotIndent), {m_detail, 1}}, 0)}, 1), 1}, m_progress, m_state, m_build}, 14,
                 {15, 13, 15, 13})},
            0));
    }

    void showImage(const ImageInfo &image, bool isFirst)
    {
        const QString name = plainLine(image.name, 60);
        const bool building = image.status == ImageState::Building;
        const bool failed = image.status == ImageState::Failed;
        const bool ready = image.status == ImageState::Ready;
        m_rule->setHidden(isFirst);
        m_title->setText(building ? Tr::tr("Building the %1 image").arg(name)
                         : failed ? Tr::tr("The %1 image could not be built").arg(name)
                                  : name);
        m_title->setDot(building ? Tone::Accent : failed ? Tone::Bad : ready ? Tone::Good : Tone::Neutral);
        m_detail->setText(plainLine(building ? image.progress : failed ? image.problem : image.description, 1000));
        m_progress->setVisible(building);
        m_progress->setValue(image.percent.value_or(0));
        if (building)
            m_state->setText(Tr::tr("%1%").arg(image.percent.value_or(0)));
        else
            m_state->setText(image.bytes ? QLocale().formattedDataSize(*image.bytes, 1, QLocale::DataSizeSIFormat)
                                         : QString());
        m_build->setVisible(!building && (!ready || image.outdated));
        m_build->setText(failed ? Tr::tr("Try again") : ready ? Tr::tr("Update") : Tr::tr("Build"));
    }

private:
    QWidget *m_rule;
    Label *m_title;
    Label *m_detail;
    Label *m_state;
    QProgressBar *m_progress;
    QPushButton *m_build;
};

ImageRows::ImageRows(Session &session, Shows shows, QWidget *parent)
    : Card(parent)
    , m_session(session)
    , m_shows(shows)
{
    setObjectName("images");
    setLayout(column({}, 0));
    connect(&session.inventory(), &Inventory::imagesChanged, this, &ImageRows::refresh);
    refresh();
}

void ImageRows::refresh()
{
    std::map<std::string, Row *> gone = std::exchange(m_rows, {});
    for (const ImageInfo &image : m_session.inventory().images()) {
        if (m_shows == Shows::Unfinished && image.status != ImageState::Building && image.status != ImageState::Failed)
            continue;
        const auto kept = gone.extract(image.name);
        Row *line = kept ? kept.mapped() : new Row(m_session, image.name, this);
        if (!kept) {
            static_cast<QBoxLayout *>(layout())->insertWidget(int(m_rows.size()), line);
            line->lower(); // beneath the card's edge
        }
        line->showImage(image, m_rows.empty());
        m_rows.emplace(image.name, line);
    }
    for (const auto &[name, line] : gone)
        delete line;
    setVisible(!m_rows.empty());
}

} // namespace vitrine::ui
