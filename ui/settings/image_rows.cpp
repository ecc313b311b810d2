#include "ui/settings/image_rows.h"

#include "ui/session/session.h"
#include "ui/settings/engine_settings.h"
#include "ui/settings/image_dialogs.h"
#include "ui/text/plain.h"
#include "ui/text/sizes.h"
#include "ui/text/tr.h"
#include "ui/widgets/confirm.h"

namespace vitrine::ui {
namespace {

// By its words and not by the image's name, since another engine's built-in image may hold something else.
QString descriptionOf(const ImageInfo &image)
{
    for (const char *known :
         {QT_TRANSLATE_NOOP("vitrine::ui::Tr", "Minimal Debian 12 with Bash and Python"),
          QT_TRANSLATE_NOOP(
              "vitrine::ui::Tr",
              "Debian 12 with Python, Node, a C toolchain, git, Chromium, Playwright and desktop tools")}) {
        if (image.description == known)
            return Tr::tr(known);
    }
    return plainLine(image.description);
}

QString originOf(const ImageInfo &image)
{
    switch (image.kind) {
    case ImageKind::BuiltIn:
        break;
    case ImageKind::Pulled:
        return Tr::tr("Pulled from %1").arg(plainLine(image.source, 120));
    case ImageKind::Imported:
        return Tr::tr("Imported from an archive");
    case ImageKind::Recipe:
        //: %1 is the image that it was built on.
        return (image.byAgent ? Tr::tr("Built by an agent, on %1") : Tr::tr("Built from a recipe, on %1"))
            .arg(plainLine(image.source, 120));
    }
    return {};
}

QString progressTitle(ImageKind kind)
{
    return kind == ImageKind::Pulled     ? Tr::tr("Pulling the %1 image")
           : kind == ImageKind::Imported ? Tr::tr("Importing the %1 image")
                                         : Tr::tr("Building the %1 image");
}

QString failureTitle(ImageKind kind)
{
    return kind == ImageKind::Pulled     ? Tr::tr("The %1 image could not be pulled")
           : kind == ImageKind::Imported ? Tr::tr("The %1 image could not be imported")
                                         : Tr::tr("The %1 image could not be built");
}

Item describe(const ImageInfo &image)
{
    const QString name = plainLine(image.name, 80);
    Item item{.key = "image " + QString::fromStdString(image.name),
              .picture = Icon::Box,
              .title = name,
              .detail = dotted({descriptionOf(image), originOf(image)}),
              .state = image.bytes ? bytesText(*image.bytes) : QString()};
    switch (image.status) {
    case ImageState::Missing:
        item.state = Tr::tr("Not built");
        break;
    case ImageState::Building:
        item.tone = Tone::Accent;
        item.title = progressTitle(image.kind).arg(name);
        item.detail = plainLine(image.progress);
        item.percent = image.percent.value_or(0);
        item.state = Tr::tr("%1%").arg(*item.percent);
        break;
    case ImageState::Failed:
        item.picture = Icon::Error;
        item.tone = Tone::Bad;
        item.title = failureTitle(image.kind).arg(name);
        item.detail = plainLine(image.problem, 1000);
        break;
    case ImageState::Ready:
        item.picture = Icon::Success;
        item.tone = Tone::Good;
        item.state = dotted({image.outdated ? Tr::tr("Outdated") : QString(), item.state});
        break;
    }
    return item;
}

} // namespace

ImageRows::ImageRows(Session &session, Shows shows, QWidget *parent)
    : ItemList("images", parent, "imageState")
    , m_session(session)
    , m_shows(shows)
{
    connect(&session.inventory(), &Inventory::imagesChanged, this, &ImageRows::refresh);
    if (shows == Shows::Default)
        connect(&EngineSettings::of(session), &EngineSettings::changed, this, &ImageRows::refresh);
    refresh();
}

bool ImageRows::isShown(const ImageInfo &image) const
{
    if (image.status == ImageState::Missing && image.kind != ImageKind::BuiltIn)
        return false; // it has been removed
    if (m_shows == Shows::Default)
        return image.name == EngineSettings::of(m_session).view().defaultImage;
    return m_shows == Shows::All || image.status == ImageState::Building || image.status == ImageState::Failed;
}

void ImageRows::refresh()
{
    std::vector<Item> items;
    for (const ImageInfo &image : m_session.inventory().images()) {
        if (isShown(image))
            items.emplace_back(describe(image)).actions = actionsFor(image);
    }
    setItems(items);
}

std::vector<ItemAction> ImageRows::actionsFor(const ImageInfo &image)
{
    const QString name = plainLine(image.name, 80);
    const bool isBuiltIn = image.kind == ImageKind::BuiltIn;
    const auto again = [this, image] { fetch(image); };
    const auto drop = [this, image] { remove(image); };
    if (image.status == ImageState::Building) {
        if (m_shows == Shows::All && !isBuiltIn && !image.builtAt)
            return {{"cancel", Tr::tr("Cancel"), drop}};
        return {};
    }

    std::vector<ItemAction> actions;
    // The engine does not keep the archive or the recipe of the others.
    if (isBuiltIn || image.kind == ImageKind::Pulled) {
        if (image.status == ImageState::Failed)
            actions.push_back({"build", Tr::tr("Try again"), again});
        else if (image.status == ImageState::Missing)
            actions.push_back({"build",
                               Tr::tr("Build"),
                               again,
                               {},
                               m_shows == Shows::Default ? ButtonKind::Primary : ButtonKind::Plain});
        else if (image.outdated)
            actions.push_back({"build", Tr::tr("Update"), again});
        else if (m_shows == Shows::All)
            actions.push_back({"renew", (isBuiltIn ? Tr::tr("Build %1 again") : Tr::tr("Pull %1 again")).arg(name),
                               again, Icon::Refresh});
    }
    if (m_shows == Shows::All ? image.builtAt || !isBuiltIn : !image.builtAt && !isBuiltIn)
        actions.push_back({"delete", Tr::tr("Remove %1").arg(name), drop, Icon::Trash});
    return actions;
}

void ImageRows::fetch(const ImageInfo &image)
{
    if (image.kind == ImageKind::BuiltIn)
        m_session.perform(operations::buildImage, {image.name, true});
    else
        askToPull(m_session, image.source, image.name, window()); // the registry may want a password
}

void ImageRows::remove(const ImageInfo &image)
{
    const auto go = [&session = m_session, name = image.name] { session.perform(operations::removeImage, {name}); };
    if (!image.builtAt)
        return go();
    confirm(Tr::tr("Remove %1?").arg(plainLine(image.name, 80)),
            image.kind == ImageKind::BuiltIn
                ? Tr::tr("It is built again when a box next needs it, which takes some minutes.")
                : Tr::tr("No box can start from it any more."),
            Tr::tr("Remove"), this, go);
}

} // namespace vitrine::ui
