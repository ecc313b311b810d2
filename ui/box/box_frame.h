// What the pages about one box share: its name and state, a row of buttons, and tabs.
#pragma once

#include "protocol/box_types.h"
#include "ui/window/place.h"

#include <QWidget>

#include <functional>
#include <vector>

class QBoxLayout;
class QStackedWidget;
class QTabBar;

namespace vitrine::ui {

class Label;
class Session;
class StepModel;

// A page lives only while it is shown, and for one box, so nothing of another box can linger in it.
class BoxFrame : public QWidget
{
protected:
    using MakeTab = std::function<QWidget *(QWidget *parent)>;

    BoxFrame(Session &session, std::string boxId, QWidget *parent);

    Session &session() const { return m_session; }
    const std::string &boxId() const { return m_boxId; }
    StepModel &steps() const { return *m_steps; }

    void addButton(QWidget *button);
    void addBanner(QWidget *banner);
    // Beside every tab.
    void addSide(QWidget *side);
    // A row whose side column gives way in a narrow window.
    static QLayout *withSide(QWidget *content, QWidget *side);
    // The content is made when the tab is first shown. Returns the tab's index.
    int addTab(const QString &title, MakeTab make);
    // The number after a tab's title. Zero shows none.
    void setTabCount(int index, int count);
    void showTab(int index);
    // For the Tab key, after controls have been added.
    void orderFocus();
    void showEvent(QShowEvent *event) override;
    void setSubtitle(const QString &subtitle);
    // Calls `show` with the box, now and whenever it may have changed.
    void follow(const std::function<void(const BoxSummary &)> &show);

private:
    struct Tab
    {
        QString title;
        MakeTab make;
        QWidget *content = nullptr;
    };

    void showContent(int index);

    Session &m_session;
    std::string m_boxId;
    StepModel *m_steps;
    Label *m_subtitle;
    QBoxLayout *m_buttons;
    QBoxLayout *m_banners;
    QBoxLayout *m_body;
    QTabBar *m_tabs;
    QStackedWidget *m_contents;
    std::vector<Tab> m_tabList;
    bool m_hadControl = false;
};

} // namespace vitrine::ui
