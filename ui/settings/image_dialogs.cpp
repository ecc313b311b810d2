#include "ui/settings/image_dialogs.h"

#include "client/client.h"
#include "client/images/send_image.h"
#include "ui/session/background.h"
#include "ui/settings/request_dialog.h"
#include "ui/text/tr.h"
#include "ui/widgets/checked_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_prompt.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/pickers.h"
#include "ui/widgets/tab_order.h"

#include <QDir>
#include <QFileInfo>
#include <QProgressBar>

#include <memory>
#include <sys/eventfd.h>

namespace vitrine::ui {
namespace {

class PullDialog : public RequestDialog
{
public:
    PullDialog(Session &session, const std::string &reference, const std::string &name, QWidget *parent)
        : RequestDialog(
            session, Tr::tr("Pull an image"),
            Tr::tr("The engine fetches it from a container registry. A password is used once, and not kept."),
            Tr::tr("Pull"), "pullDialog", parent)
        , m_reference(addLine(Tr::tr("Image"), "python:3.12-slim", "reference"))
        , m_name(addLine(Tr::tr("Name in Vitrine (optional)"), {}, "name"))
        , m_user(addLine(Tr::tr("User name (optional)"), {}, "username"))
        , m_password(addLine(Tr::tr("Password or token (optional)"), {}, "password"))
        , m_insecure(checkBox(Tr::tr("Allow plain HTTP and unverified certificates"), "insecure", this))
    {
        m_reference->line()->setText(QString::fromStdString(reference));
        m_name->line()->setText(QString::fromStdString(name));
        m_password->line()->setEchoMode(QLineEdit::Password);
        addWidget(pane(row({m_insecure}, 0, {0, 8, 0, 0}), this));
    }

private:
    void submit() override
    {
        if (require(m_reference)) {
            send(operations::pullImage, {m_reference->value(), m_name->value(), m_user->value(),
                                         m_password->line()->text().toStdString(), m_insecure->isChecked()});
        }
    }

    CheckedField *m_reference;
    CheckedField *m_name;
    CheckedField *m_user;
    CheckedField *m_password;
    QCheckBox *m_insecure;
};

// Closing it ends the upload.
class UploadDialog : public RequestDialog
{
public:
    ~UploadDialog() override { ::eventfd_write(m_interrupt->get(), 1); }

protected:
    using RequestDialog::RequestDialog;

    // A field for a path, with a button that lets the person pick it.
    CheckedField *addPath(const QString &caption, const std::function<void()> &browse)
    {
        QPushButton *button = iconButton(Icon::Folder, Tr::tr("Browse"), "browse", this);
        connect(button, &QPushButton::clicked, this, browse);
        CheckedField *field = addLine(caption, {}, "path", button);
        orderTabsAround(this);
        return field;
    }

    static QFileInfo pathIn(const CheckedField *field)
    {
        QString path = field->line()->text();
        if (!QFileInfo::exists(path))
            path = path.trimmed();
        return QFileInfo(path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path);
    }

    void upload(const std::function<Result<ImageInfo>(Client &)> &work)
    {
        begin();
        inBackground<ImageInfo>(
            this,
            [work, endpoint = session().client().endpoint(), interrupt = m_interrupt]() -> Result<ImageInfo> {
                Client client = TRY(Client::of(endpoint, interrupt->get()));
                return work(client);
            },
            [this](const Result<ImageInfo> &begun) { finish(begun ? Result<void>() : begun.error()); });
    }

private:
    std::shared_ptr<UniqueFd> m_interrupt = std::make_shared<UniqueFd>(::eventfd(0, EFD_CLOEXEC));
};

class ImportDialog : public UploadDialog
{
public:
    ImportDialog(Session &session, QWidget *parent)
        : UploadDialog(session, Tr::tr("Import an image"),
                       Tr::tr("From an archive that docker save or podman save made, or an OCI archive."),
                       Tr::tr("Import"), "importDialog", parent)
        , m_path(addPath(Tr::tr("Archive"),
                         [this] {
                             askForFile(Tr::tr("Import an image"), {Tr::tr("Archives (*.tar *.tar.* *.tgz)")}, this,
                                        [this](const QString &path) { m_path->line()->setText(path); });
                         }))
        , m_name(addLine(Tr::tr("Name in Vitrine (optional)"), {}, "name"))
        , m_tag(addLine(Tr::tr("Which image, if it holds several (optional)"), {}, "tag"))
        , m_progress(new QProgressBar(this))
    {
        m_progress->setObjectName("uploadProgress");
        m_progress->setAccessibleName(Tr::tr("Progress of the upload"));
        m_progress->hide();
        addWidget(m_progress);
    }

private:
    void submit() override
    {
        const QFileInfo file = pathIn(m_path);
        if (!file.isFile())
            return m_path->refuse(Tr::tr("There is no such file."));
        m_progress->setValue(0);
        m_progress->show();
        const auto show = [bar = QPointer(m_progress)](int percent) {
            QMetaObject::invokeMethod(qApp, [bar, percent] { bar ? bar->setValue(percent) : void(); });
        };
        upload([show, path = file.absoluteFilePath().toStdString(), size = qMax<qint64>(1, file.size()),
                request = ImportImageRequest{.name = m_name->value(), .tag = m_tag->value()}](Client &client) {
            int shown = 0;
            return sendArchive(client, path, request, [&](std::int64_t sent) {
                if (const int percent = int(sent * 100 / size); std::exchange(shown, percent) != percent)
                    show(percent);
            });
        });
    }

    CheckedField *m_path;
    CheckedField *m_name;
    CheckedField *m_tag;
    QProgressBar *m_progress;
};

class BuildDialog : public UploadDialog
{
public:
    BuildDialog(Session &session, QWidget *parent)
        : UploadDialog(session, Tr::tr("Build an image from a recipe"),
                       Tr::tr("A recipe is a folder with a recipe.json, and the packages, files or script to add to "
                              "another image."),
                       Tr::tr("Build"), "buildDialog", parent)
        , m_path(addPath(Tr::tr("Folder"),
                         [this] {
                             askForFolder(Tr::tr("Choose a recipe"), this,
                                          [this](const QString &path) { m_path->line()->setText(path); });
                         }))
        , m_name(addLine(Tr::tr("Name in Vitrine (optional)"), {}, "name"))
    {}

private:
    void submit() override
    {
        const QFileInfo folder = pathIn(m_path);
        if (!folder.isDir())
            return m_path->refuse(Tr::tr("There is no such folder."));
        upload([path = QDir(folder.absoluteFilePath()).absolutePath().toStdString(),
                name = m_name->value()](Client &client) { return sendRecipe(client, path, name, false); });
    }

    CheckedField *m_path;
    CheckedField *m_name;
};

} // namespace

void askToPull(Session &session, const std::string &reference, const std::string &name, QWidget *parent)
{
    (new PullDialog(session, reference, name, parent))->open();
}

void askToImport(Session &session, QWidget *parent)
{
    (new ImportDialog(session, parent))->open();
}

void askToBuild(Session &session, QWidget *parent)
{
    (new BuildDialog(session, parent))->open();
}

} // namespace vitrine::ui
