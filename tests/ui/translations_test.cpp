// The compiled catalogues as the app reads them. tests/integration/translations checks that they are complete.
#include "desk.h"
#include "ui/text/language.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"

#include <QStyleOptionTab>
#include <QTabBar>

using namespace vitrine;
using namespace vitrine::test;
using namespace vitrine::ui;

class TranslationsTest : public QObject
{
    Q_OBJECT

    struct Tabs : QTabBar
    {
        using QTabBar::initStyleOption;
    };

private slots:
    void cleanup() { LanguageChoice::instance().choose({}); }

    void eachLanguageHasItsPluralForms()
    {
        const auto daysAgoIn = [](const char *language) {
            LanguageChoice::instance().choose(language);
            return QStringList{agoText(now() - 25h), agoText(now() - 49h)};
        };
        QCOMPARE(daysAgoIn("en"), QStringList({"1 day ago", "2 days ago"}));
        QCOMPARE(daysAgoIn("de"), QStringList({"vor 1 Tag", "vor 2 Tagen"}));
        QCOMPARE(daysAgoIn("zh_CN"), QStringList({"1 天前", "2 天前"}));
    }

    void aChineseTabThatHasRoomIsNotCut()
    {
        LanguageChoice::instance().choose("zh_CN");
        Tabs tabs;
        tabs.setElideMode(Qt::ElideRight);
        tabs.addTab(Tr::tr("Screen"));
        tabs.resize(400, 40);
        tabs.show();
        QStyleOptionTab shown;
        tabs.initStyleOption(&shown, 0);
        QCOMPARE(shown.text, "屏幕");
    }
};

VITRINE_TEST(TranslationsTest)
#include "translations_test.moc"
