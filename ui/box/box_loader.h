// Keeps a tab's content current: it loads while the tab is on view, one request at a time, and not too often.
#pragma once

#include <QObject>
#include <QTimer>

#include <functional>

class QWidget;

namespace vitrine::ui {

class Session;

class BoxLoader : public QObject
{
public:
    using Finished = std::function<void()>;

    // `load` runs whenever `tab` is shown, and after a lost connection. It calls its argument when it has an answer.
    BoxLoader(Session &session, QWidget *tab, std::function<void(const Finished &)> load);

    void loadNow();
    // For an event, of which there may be many in a row.
    void loadSoon();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QWidget *m_tab;
    std::function<void(const Finished &)> m_load;
    QTimer m_soon;
    bool m_isLoading = false;
    bool m_isOutdated = false;
};

} // namespace vitrine::ui
