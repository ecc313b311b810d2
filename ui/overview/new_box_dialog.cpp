#include "ui/overview/new_box_dialog.h"

#include "protocol/exec_types.h"
#include "protocol/settings_types.h"
#include "protocol/snapshot_types.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/pickers.h"

#include <QLocale>
#include <QRegularExpression>

#include <array>

namespace vitrine::ui {
namespace {

struct Size
{
    double cpus;
    int memoryMb;
};

constexpr std::array<Size, 4> sizes{{{1, 1024}, {2, 4096}, {4, 8192}, {8, 16384}}};
constexpr std::array<ScreenSize, 3> screens{{{1280, 800}, {390, 844}, {1920, 1080}}};

QString sizeText(Size size)
{
    return Tr::tr("%1 CPU, %2 GB")
        .arg(QLocale().toString(size.cpus), QLocale().toString(size.memoryMb / 1024.0, 'g', 3));
}

// The first choice of the image, the size and the network leaves it to the engine, whose defaults are settings.
class NewBoxDialog : public FormDialog
{
public:
    NewBoxDialog(Session &session, Navigate navigate, QWidget *parent)
        : FormDialog(Tr::tr("New box"), Tr::tr("A disposable Linux machine, for you or for an agent to pick up."),
                     Tr::tr("Start"), parent)
        , m_session(session)
        , m_navigate(std::move(navigate))
        , m_name(lineField(Tr::tr("Name"), Tr::tr("A few words"), "name", this))
        , m_image(dropDown({Tr::tr("Default")}, Tr::tr("Image"), "image", this))
        , m_snapshot(dropDown({Tr::tr("None")}, Tr::tr("Snapshot"), "snapshot", this))
        , m_size(dropDown({Tr::tr("Default")}, Tr::tr("Size", "CPUs and memory"), "size", this))
        , m_screen(
              dropDown({Tr::tr("Landscape, 1280 × 800"), Tr::tr("Portrait, 390 × 844"), Tr::tr("Large, 1920 × 1080")},
                       Tr::tr("Screen"), "screenSize", this))
        , m_network(dropDown({Tr::tr("Default"), Tr::tr("The internet"), Tr::tr("Offline"), Tr::tr("Only some names")},
                             Tr::tr("Network"), "network", this))
        , m_allowed(lineField(Tr::tr("Names that the box may reach"), "example.org, *.example.org", "allowed", this))
        , m_command(lineField(Tr::tr("Command to start"), Tr::tr("Such as xterm or chromium"), "command", this))
        , m_problem(new Banner(Banner::Kind::Failure, "problem", this))
    {
        setObjectName("newBoxDialog");
        m_name->setMaxLength(200);
        addField(Tr::tr("Name"), m_name);
        addPair(m_image, m_snapshot);
        addPair(m_size, m_screen);
        addField(Tr::tr("Network"), m_network);
        addWidget(m_allowed);
        addField(Tr::tr("Command to start (optional)"), m_command);
        addWidget(m_problem);
        m_allowed->hide();
        const QList<QWidget *> order{m_name, m_image, m_snapshot, m_size, m_screen, m_network, m_allowed, m_command};
        for (int index = 1; index < order.size(); ++index)
            setTabOrder(order[index - 1], order[index]);

        for (const ImageInfo &image : session.inventory().images())
            m_image->addItem(plainLine(image.name, 80), QString::fromStdString(image.name));
        for (const Size size : sizes)
            m_size->addItem(sizeText(size));
        loadChoices();
        connect(m_network, &QComboBox::currentIndexChanged, this,
                [this](int index) { m_allowed->setVisible(NetworkMode(index - 1) == NetworkMode::Allowlist); });
        // A snapshot brings its own image.
        connect(m_snapshot, &QComboBox::currentIndexChanged, this, [this](int index) {
            m_image->setEnabled(index == 0);
            m_image->setCurrentIndex(qMax(0, m_image->findData(m_snapshot->currentData(imageRole))));
        });
    }

    void accept() override
    {
        if (!actionButton()->isEnabled())
            return;
        actionButton()->setEnabled(false);
        m_problem->setMessage({});
        m_session.client().call(operations::start, request(), this, [this](const Result<StartResult> &started) {
            actionButton()->setEnabled(true);
            if (!started)
                return m_problem->setMessage(errorText(started.error()));
            if (const QString command = m_command->text().trimmed(); !command.isEmpty())
                m_session.perform(operations::exec,
                                  {.id = started->id, .cmd = command.toStdString(), .background = true});
            m_session.inventory().introduce(*started);
            FormDialog::accept();
            m_navigate({Place::Box, started->id});
        });
    }

private:
    static constexpr int imageRole = Qt::UserRole + 1;

    void addPair(QComboBox *left, QComboBox *right)
    {
        QBoxLayout *both = row({}, 12, {0, 8, 0, 0});
        for (QComboBox *field : {left, right}) {
            field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            both->addLayout(column({new Label(field->accessibleName(), Type::Medium, Tone::Text, this), field}, 6), 1);
        }
        addWidget(pane(both, this));
    }

    void loadChoices()
    {
        m_session.client().call(operations::settings, {}, this, [this](const Result<SettingsView> &settings) {
            if (!settings)
                return;
            const QString named = Tr::tr("Default: %1");
            m_image->setItemText(0, named.arg(plainLine(settings->defaultImage, 80)));
            m_size->setItemText(0, named.arg(sizeText({settings->defaultCpus, settings->defaultMemoryMb})));
            m_network->setItemText(0, settings->defaultNetwork == DefaultNetwork::Offline
                                          ? Tr::tr("Default: offline")
                                          : Tr::tr("Default: the internet"));
        });
        m_snapshot->setEnabled(false);
        m_session.client().call(operations::snapshots, {}, this, [this](const Result<SnapshotList> &list) {
            for (const SnapshotInfo &snapshot : list.valueOr({}).snapshots) {
                m_snapshot->addItem(dotted({plainLine(snapshot.name.empty() ? snapshot.snapshot : snapshot.name, 60),
                                            clockText(snapshot.createdAt)}),
                                    QString::fromStdString(snapshot.snapshot));
                m_snapshot->setItemData(m_snapshot->count() - 1, QString::fromStdString(snapshot.image), imageRole);
            }
            m_snapshot->setEnabled(m_snapshot->count() > 1);
        });
    }

    StartRequest request() const
    {
        StartRequest made{.name = m_name->text().trimmed().toStdString(),
                          .screen = screens.at(m_screen->currentIndex())};
        made.snapshot = m_snapshot->currentData().toString().toStdString();
        if (made.snapshot.empty())
            made.image = m_image->currentData().toString().toStdString();
        if (m_size->currentIndex() > 0) {
            made.cpus = sizes.at(m_size->currentIndex() - 1).cpus;
            made.memoryMb = sizes.at(m_size->currentIndex() - 1).memoryMb;
        }
        if (m_network->currentIndex() > 0)
            made.network = {NetworkMode(m_network->currentIndex() - 1)};
        if (made.network && made.network->mode == NetworkMode::Allowlist) {
            for (const QString &name : m_allowed->text().split(QRegularExpression("[\\s,;]+"), Qt::SkipEmptyParts))
                made.network->allow.push_back(name.toStdString());
        }
        return made;
    }

    Session &m_session;
    Navigate m_navigate;
    QLineEdit *m_name;
    QComboBox *m_image;
    QComboBox *m_snapshot;
    QComboBox *m_size;
    QComboBox *m_screen;
    QComboBox *m_network;
    QLineEdit *m_allowed;
    QLineEdit *m_command;
    Banner *m_problem;
};

} // namespace

void askForNewBox(Session &session, const Navigate &navigate, QWidget *parent)
{
    (new NewBoxDialog(session, navigate, parent->window()))->open();
}

} // namespace vitrine::ui
