#include "ui/widgets/state_view.h"

#include "ui/text/tr.h"
#include "ui/theme/painting.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QAccessible>
#include <QPainter>
#include <QTimer>

#include <chrono>
#include <utility>

namespace vitrine::ui {

class StateView::Badge : public QWidget
{
public:
    using QWidget::QWidget;

    Icon picture = Icon::Info;
    bool isBad = false;

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        drawPanel(painter, rect(), width() / 2, color(isBad ? Tone::BadSurface : Tone::Selection));
        drawIcon(painter, rect().adjusted(12, 12, -12, -12), picture, isBad ? Tone::Bad : Tone::Accent);
    }
};

StateView::StateView(QWidget *content, const char *name, QWidget *parent)
    : QWidget(parent)
    , m_content(content ? content : new QWidget(this))
    , m_badge(new Badge(this))
    , m_title((new Label({}, Type::Strong, Tone::Text, this))->wrapped(2)->centred()->named(name + QByteArray("Title")))
    , m_text((new Label({}, Type::Body, Tone::Muted, this))->wrapped(5)->centred()->named(name + QByteArray("Text")))
    , m_button(button({}, name + QByteArray("Action"), this))
    , m_message(pane(column({spring(),
                             {m_badge, 0, Qt::AlignHCenter},
                             gap(6),
                             m_title,
                             m_text,
                             gap(6),
                             {m_button, 0, Qt::AlignHCenter},
                             spring()},
                            4, pageMargins),
                     this))
    , m_patience(new QTimer(this))
{
    setObjectName(name);
    m_badge->setFixedSize(44, 44);
    m_message->setMaximumWidth(480);
    m_message->hide();
    auto *centred = row({spring(), {m_message, 1000}, spring()}, 0);
    setLayout(column({{m_content, 1}, centred}, 0));

    m_patience->setSingleShot(true);
    m_patience->setInterval(std::chrono::milliseconds(250));
    connect(m_patience, &QTimer::timeout, m_message, &QWidget::show);
    // A copy, since an action usually changes the state, and with it the action.
    connect(m_button, &QPushButton::clicked, this, [this] { std::function<void()>{m_action}(); });
}

void StateView::enter(State state, Icon picture, const QString &title, const QString &sentence)
{
    const bool wasLoading = std::exchange(m_state, state) == State::Loading;
    m_badge->picture = picture;
    m_badge->isBad = state == State::Error;
    m_badge->setHidden(state == State::Loading);
    m_badge->update();
    m_title->setText(title);
    m_title->setHidden(title.isEmpty());
    m_text->setText(sentence);
    m_button->hide();
    m_content->setVisible(state == State::Content);
    if (state == State::Loading && wasLoading)
        return;
    m_message->setVisible(state == State::Empty || state == State::Error);
    if (state == State::Loading)
        m_patience->start();
    else
        m_patience->stop();
}

void StateView::showContent()
{
    if (m_state != State::Content)
        enter(State::Content, Icon::Info, {}, {});
}

void StateView::showLoading(const QString &sentence)
{
    enter(State::Loading, Icon::Clock, {}, sentence);
}

void StateView::showEmpty(Icon picture, const QString &title, const QString &sentence)
{
    enter(State::Empty, picture, title, sentence);
}

void StateView::showError(const QString &title, const QString &sentence, std::function<void()> retry)
{
    enter(State::Error, Icon::Warning, title, sentence);
    if (retry)
        setAction(Tr::tr("Try again"), std::move(retry));
    QAccessibleEvent alert(m_title, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void StateView::setAction(const QString &text, std::function<void()> action)
{
    m_action = std::move(action);
    m_button->setText(text);
    m_button->show();
}

} // namespace vitrine::ui
