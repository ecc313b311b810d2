#include "ui/widgets/document_page.h"

#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

namespace vitrine::ui {

DocumentPage::DocumentPage(const QString &title, const QString &subtitle, const char *name, QWidget *parent)
    : QWidget(parent)
    , m_sections(column({}, 28))
{
    setObjectName(name);
    m_sections->addLayout(column({new Label(title, Type::Title, Tone::Text, this),
                                  (new Label(subtitle, Type::Body, Tone::Muted, this))->wrapped(3)},
                                 1));
    QWidget *sections = pane(m_sections, this);
    sections->setMaximumWidth(760);
    setLayout(column({scrollingPane(column({sections, spring()}, 0, pageMargins), this)}));
}

void DocumentPage::addSection(const QString &heading, const QString &explanation, QWidget *content)
{
    m_sections->addLayout(column({new Label(heading, Type::Strong, Tone::Text, this),
                                  (new Label(explanation, Type::Body, Tone::Muted, this))->wrapped(4), gap(8), content},
                                 2));
}

} // namespace vitrine::ui
