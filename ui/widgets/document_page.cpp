#include "ui/widgets/document_page.h"

#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/tab_order.h"

namespace vitrine::ui {

DocumentPage::DocumentPage(const QString &title, const QString &subtitle, const char *name, QWidget *parent)
    : QWidget(parent)
    , m_sections(column({}, 28))
    , m_across(row({spring()}, 0))
{
    setObjectName(name);
    if (!title.isEmpty()) {
        m_sections->addLayout(column({new Label(title, Type::Title, Tone::Text, this),
                                      (new Label(subtitle, Type::Body, Tone::Muted, this))->wrapped(3)},
                                     1));
    }
    QWidget *sections = pane(m_sections, this);
    sections->setMaximumWidth(760);
    // In a row it is asked for its height at its own width, and not at the page's.
    m_across->insertWidget(0, sections, 1000);
    setLayout(column({scrollingPane(column({m_across, spring()}, 0, pageMargins), this)}));
}

void DocumentPage::centre()
{
    m_across->insertStretch(0, 1);
}

void DocumentPage::addSection(const QString &heading, const QString &explanation, QWidget *content, QWidget *action)
{
    QBoxLayout *words = column({new Label(heading, Type::Strong, Tone::Text, this)}, 2);
    if (!explanation.isEmpty())
        words->addWidget((new Label(explanation, Type::Body, Tone::Muted, this))->wrapped(6));
    QBoxLayout *top = row({{words, 1}}, 20);
    if (action)
        top->addWidget(action, 0, Qt::AlignTop);
    m_sections->addLayout(column({top, content}, 10));
    orderTabsAround(content);
}

void DocumentPage::addWidget(QWidget *content)
{
    m_sections->addWidget(content);
    orderTabsAround(content);
}

} // namespace vitrine::ui
