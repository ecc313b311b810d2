// Stands in for the person's browser, and notes what the app hands to it.
#pragma once

#include <QDesktopServices>
#include <QObject>
#include <QUrl>

namespace vitrine::test {

class BrowserSpy : public QObject
{
    Q_OBJECT

public:
    static constexpr const char *schemes[] = {"http", "mailto"};

    BrowserSpy()
    {
        for (const char *scheme : schemes)
            QDesktopServices::setUrlHandler(scheme, this, "open");
    }

    ~BrowserSpy() override
    {
        for (const char *scheme : schemes)
            QDesktopServices::unsetUrlHandler(scheme);
    }

    QList<QUrl> opened;

public slots:
    void open(const QUrl &url) { opened << url; }
};

} // namespace vitrine::test
