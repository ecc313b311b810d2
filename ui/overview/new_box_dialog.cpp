#include "ui/overview/new_box_dialog.h"

#include "protocol/exec_types.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/form_dialog.h"

namespace vitrine::ui {
namespace {

class NewBoxDialog : public FormDialog
{
public:
    NewBoxDialog(Session &session, Navigate navigate, QWidget *parent)
        : FormDialog(Tr::tr("New box"), Tr::tr("A disposable Linux machine, for you or for an agent to pick up."),
                     Tr::tr("Start"), parent)
        , m_session(session)
        , m_navigate(std::move(navigate))
        , m_name(lineField(Tr::tr("Name"), Tr::tr("A few words"), "name", this))
        , m_command(lineField(Tr::tr("Command to start"), Tr::tr("Such as xterm or chromium"), "command", this))
        , m_problem(new Banner(Banner::Kind::Failure, "problem", this))
    {
        setObjectName("newBoxDialog");
        m_name->setMaxLength(200);
        addField(Tr::tr("Name"), m_name);
        addImages();
        addField(Tr::tr("Screen"), choice(
                                       {Tr::tr("Landscape"), Tr::tr("Portrait")}, 0, "orientation",
                                       [this](int index) { m_request.orientation = Orientation(index); }, this));
        addField(Tr::tr("Command to start (optional)"), m_command);
        addWidget(m_problem);
    }

    void accept() override
    {
        m_request.name = m_name->text().trimmed().toStdString();
        actionButton()->setEnabled(false);
        m_problem->setMessage({});
        m_session.client().call(operations::start, m_request, this, [this](const Result<StartResult> &started) {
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
    // The first choice leaves it to the engine, whose default is a setting.
    void addImages()
    {
        std::vector<std::string> names{""};
        QStringList labels{Tr::tr("Default")};
        for (const ImageInfo &image : m_session.inventory().images()) {
            names.push_back(image.name);
            labels << plainLine(image.name, 24);
        }
        addField(Tr::tr("Image"),
                 choice(
                     labels, 0, "image", [this, names](int index) { m_request.image = names[index]; }, this));
    }

    Session &m_session;
    Navigate m_navigate;
    StartRequest m_request;
    QLineEdit *m_name;
    QLineEdit *m_command;
    Banner *m_problem;
};

} // namespace

void askForNewBox(Session &session, const Navigate &navigate, QWidget *parent)
{
    (new NewBoxDialog(session, navigate, parent->window()))->open();
}

} // namespace vitrine::ui
