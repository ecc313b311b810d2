#include "ui/steps/step_dialog.h"

#include "ui/steps/step_model.h"
#include "ui/text/plain.h"
#include "ui/text/step_wording.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/picture_view.h"
#include "ui/widgets/surfaces.h"

#include <QDialog>
#include <QPlainTextEdit>

namespace vitrine::ui {
namespace {

class StepDialog : public QDialog
{
public:
    StepDialog(const QModelIndex &index, PictureCache &pictures, QWidget *parent)
        : QDialog(parent)
        , m_model(index.model())
        , m_title((new Label({}, Type::Heading, Tone::Text, this))->wrapped(3)->named("stepTitle"))
        , m_detail(new Label({}, Type::Body, Tone::Muted, this))
        , m_textCard(new Card(this))
        , m_text(codeField(Tr::tr("The step's command or message"), "stepText", this))
        , m_pictureCard(new Card(this))
        , m_picture(new PictureView(pictures, Fit::Whole, this))
        , m_previous(button(Tr::tr("Previous"), "previous", this))
        , m_next(button(Tr::tr("Next"), "next", this))
        , m_position(new Label({}, Type::Body, Tone::Muted, this))
    {
        setObjectName("stepDialog");
        setWindowTitle(Tr::tr("Step"));
        setAttribute(Qt::WA_DeleteOnClose);
        QPushButton *done = button(Tr::tr("Close"), "close", this);
        done->setDefault(true);
        done->setFocus();
        m_previous->setShortcut(Qt::Key_Left);
        m_next->setShortcut(Qt::Key_Right);
        m_textCard->setLayout(column({m_text}));
        m_pictureCard->setLayout(column({m_picture}));
        setLayout(column({column({m_title, m_detail}, 2),
                          m_textCard,
                          {m_pictureCard, 1000},
                          spring(),
                          row({m_previous, m_next, gap(6), m_position, spring(), done})},
                         12, pageMargins));

        connect(done, &QPushButton::clicked, this, &QDialog::accept);
        connect(m_previous, &QPushButton::clicked, this, [this] { showRow(m_row - 1); });
        connect(m_next, &QPushButton::clicked, this, [this] { showRow(m_row + 1); });
        connect(m_model, &QObject::destroyed, this, &QDialog::reject);
        connect(m_model, &QAbstractItemModel::dataChanged, this, &StepDialog::findAgain);
        connect(m_model, &QAbstractItemModel::rowsInserted, this, &StepDialog::findAgain);
        connect(m_model, &QAbstractItemModel::modelReset, this, &StepDialog::findAgain);
        showRow(index.row());
        resize(m_pictureCard->isHidden() ? QSize(760, 320)
                                         : QSize(1000, 820).boundedTo(parent->size() - QSize(60, 60)));
    }

private:
    // Rows move when older steps are loaded.
    void findAgain()
    {
        for (int candidate = m_model->rowCount() - 1; candidate >= 0; --candidate) {
            if (StepModel::stepAt(m_model->index(candidate, 0)).id == m_stepId)
                return showRow(candidate);
        }
        reject();
    }

    void showRow(int number)
    {
        const Step &step = StepModel::stepAt(m_model->index(number, 0));
        m_row = number;
        if (std::exchange(m_stepId, step.id) != step.id)
            m_picture->clear();
        m_title->setText(stepTitle(step));
        m_detail->setText(stepDetail(step));
        m_detail->setDot(stepTone(step));
        const Picture picture = pictureOf(step);
        if (const QString text = plainBlock(step.summary); text != m_text->toPlainText())
            setCode(m_text, text, picture.id.empty() ? 24 : 6);
        m_textCard->setHidden(step.summary.empty());
        m_picture->setPicture(picture);
        m_pictureCard->setHidden(picture.id.empty());
        if (isVisible() && !picture.id.empty() && height() < 600)
            resize(width(), 600);
        m_previous->setEnabled(number > 0);
        m_next->setEnabled(number + 1 < m_model->rowCount());
        m_position->setText(Tr::tr("%1 of %2").arg(number + 1).arg(m_model->rowCount()));
    }

    const QAbstractItemModel *m_model;
    std::string m_stepId;
    int m_row = 0;
    Label *m_title;
    Label *m_detail;
    Card *m_textCard;
    QPlainTextEdit *m_text;
    Card *m_pictureCard;
    PictureView *m_picture;
    QPushButton *m_previous;
    QPushButton *m_next;
    Label *m_position;
};

} // namespace

void openStep(const QModelIndex &index, PictureCache &pictures, QWidget *parent)
{
    (new StepDialog(index, pictures, parent))->open();
}

} // namespace vitrine::ui
