// Links, what is announced, the language, and the entry in the applications menu.
#include "forms.h"
#include "keyring.h"
#include "ui/desktop/desktop.h"
#include "ui/desktop/links.h"
#include "ui/desktop/preferences.h"
#include "ui/desktop/quitting.h"
#include "ui/files/file_transfers.h"
#include "ui/settings/engine_settings.h"
#include "ui/text/language.h"
#include "ui/text/plain.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QPointer>
#include <QPushButton>
#include <QScopeGuard>
#include <QTextLayout>

using namespace vitrine;
using namespace vitrine::test;
using namespace vitrine::ui;

class DesktopTest : public QObject
{
    Q_OBJECT

    static Waiting request(const std::string &id, const std::string &box) { return {id, {Place::Review, box}}; }
    std::string engineLanguage() const { return loadSettings(m_desk->folder().settingsFile()).valueOr({}).language; }

    std::unique_ptr<Desk> m_desk;

private slots:
    void initTestCase() { m_desk = std::make_unique<Desk>(); }
    void cleanupTestCase()
    {
        m_desk.reset();
        QSettings().clear();
    }

    void aLinkNamesAPlaceAndNothingMore()
    {
        QVERIFY(placeOfLink("vitrine://") == Place());
        QVERIFY(placeOfLink("VITRINE://Boxes/box_aB1/") == Place({Place::Box, "box_aB1"}));
        QVERIFY(placeOfLink("vitrine://boxes/b/review?verdict=approved#x") == Place({Place::Review, "b"}));
        QVERIFY(placeOfLink("vitrine://boxes/b/steps/s") == Place({.kind = Place::Box, .boxId = "b", .stepId = "s"}));
        QVERIFY(placeOfLink("vitrine:settings/secrets") == Place({.kind = Place::Settings, .section = "secrets"}));
        for (const QString &link :
             QStringList{"", "boxes/b", "file://boxes/b", "vitrine://boxes", "vitrine://boxes/b/stop",
                         "vitrine://boxes/../settings", "vitrine://boxes/a%2Fb", "vitrine://settings/x",
                         "vitrine://me@boxes/b", "vitrine://boxes/" + QString(3000, 'b')})
            QVERIFY2(!placeOfLink(link), qPrintable(link));
    }

    void aRequestIsAnnouncedOnceAndWithdrawnWhenSeen()
    {
        Alerts alerts;
        QVERIFY(alerts.update({request("old", "a")}, {}).announce.empty());
        const std::vector two{request("old", "a"), request("new", "b")};
        QVERIFY(alerts.update(two, Place()).announce == std::vector{two[1]});
        const Alerts::Plan again = alerts.update(two, {});
        QVERIFY(again.announce.empty() && again.withdraw.empty());
        QVERIFY(alerts.update(two, two[1].place).withdraw == std::vector<std::string>{"b"});
        QVERIFY(alerts.update({request("watched", "b")}, Place{Place::Box, "b"}).announce.empty());

        const Alerts::Plan flood =
            alerts.update({request("1", "c"), request("2", "d"), request("3", "e"), request("4", "f")}, {});
        QVERIFY(flood.announce.empty() && flood.announceTogether == 4);
    }

    void theFirstRunWelcomesUntilThereIsABox()
    {
        preferences::welcomed.set(false);
        QCOMPARE(Desktop(m_desk->session()).window()->place().kind, Place::Welcome);
        {
            const Desktop second(m_desk->session());
            QCOMPARE(second.window()->place().kind, Place::Welcome);
            m_desk->startBox("First");
            EVENTUALLY(second.window()->place().kind == Place::Overview);
        }
        QCOMPARE(Desktop(m_desk->session()).window()->place().kind, Place::Overview);
    }

    void aLinkLeadsNowhereUnknownAndClosesNoDialog()
    {
        Desktop desktop(m_desk->session());
        const auto refusal = [&] { return desktop.window()->findChild<QWidget *>("refusalBanner")->accessibleName(); };
        desktop.openLink("vitrine://boxes/absent");
        QCOMPARE(refusal(), "This engine has no box absent.");
        desktop.openLink("vitrine://<b>\x1b");
        QCOMPARE(refusal(), "Vitrine does not know the link vitrine://<b>.");
        desktop.openLink("vitrine://settings/images");
        QTest::mouseClick(desktop.window()->findChild<QWidget *>("pullImage"), Qt::LeftButton);
        desktop.openLink("vitrine://overview");
        QVERIFY(desktop.window()->findChild<QWidget *>("pullDialog"));
        QVERIFY(refusal().contains("dialog"));
    }

    void closingTheWindowAsksWhileAFileIsOnItsWay()
    {
        const std::string id = m_desk->startBox("Busy");
        EVENTUALLY(m_desk->session().inventory().find(id));
        const Desktop desktop(m_desk->session());
        FileTransfers &transfers = FileTransfers::of(m_desk->session(), id);
        const QTemporaryDir folder;
        transfers.download({"/etc/passwd"}, folder.path());
        QVERIFY(!desktop.window()->close());
        auto *question = desktop.window()->findChild<QWidget *>("quitDialog");
        QVERIFY(question);
        QTest::mouseClick(question->findChild<QWidget *>("cancel"), Qt::LeftButton);
        EVENTUALLY(transfers.status().kind == FileTransfers::Status::Done);
        QVERIFY(desktop.window()->isVisible() && !isStillSending(m_desk->session()));
    }

    void theSystemsPreferencesChooseTheCatalogue()
    {
        QCOMPARE(catalogueFor({}, {"de-AT", "de"}), "de");
        QCOMPARE(catalogueFor({}, {"fr-FR", "fr", "zh-SG", "en"}), "zh_CN");
        QCOMPARE(catalogueFor({}, {"zh-TW", "zh-Hant-TW", "zh"}), "en");
        QCOMPARE(catalogueFor({}, {"C"}), "en");
        QCOMPARE(catalogueFor("en", {"de"}), "en");
        QCOMPARE(localeFor("de", QLocale("de_CH")).name(), "de_CH");
        QCOMPARE(localeFor("de", QLocale("en_US")).name(), "de_DE");
        QCOMPARE(localeFor({}, QLocale("fr_FR")).name(), "fr_FR");
    }

    void aLanguageTakesEffectAtOnceAndReachesTheEngine()
    {
        Desktop desktop(m_desk->session());
        const auto restore = qScopeGuard([] { LanguageChoice::instance().choose({}); });
        desktop.openLink("vitrine://settings");
        const QPointer<MainWindow> before = desktop.window();
        QTest::keyClicks(before->findChild<QComboBox *>("language"), "D");
        EVENTUALLY(!before && engineLanguage() == "de");
        QCOMPARE(desktop.window()->place().kind, Place::Settings);
        QCOMPARE(desktop.window()->focusWidget()->objectName(), "language");
        QCOMPARE(QDialogButtonBox(QDialogButtonBox::Cancel).buttons()[0]->text().remove('&'), "Abbrechen");
        QVERIFY(durationText(1500ms).startsWith("1,5"));
        QVERIFY(clockText(Timestamp(Millis(1'700'000'000'000 + 30 * 86'400'000LL))).contains("Dez"));

        QTest::keyClick(desktop.window()->focusWidget(), Qt::Key_End);
        EVENTUALLY(engineLanguage() == "zh_CN");
        const QList<QGlyphRun> runs = [] {
            QTextLayout layout("直", font(Type::Body));
            layout.beginLayout();
            layout.createLine();
            layout.endLayout();
            return layout.glyphRuns();
        }();
        QVERIFY2(runs.value(0).rawFont().familyName().contains("SC"), qPrintable(runs.value(0).rawFont().familyName()));
    }

    void theMenuEntryOpensLinksInThisDataFolder()
    {
        const QTemporaryDir data;
        const ScopedVariable share("XDG_DATA_HOME", data.path());
        const ScopedVariable home("VITRINE_HOME", data.filePath("my \"100%\" $folder"));
        const QString entry = data.filePath("applications/vitrine-desktop.desktop");
        m_desk->window().go({Place::Settings});
        m_desk->click("desktopEntry");
        QVERIFY(contentOf(entry).contains("/my \\\\\"100%%\\\\\" \\\\$folder\" "));
        QCOMPARE(QProcess::execute("desktop-file-validate", {entry}), 0);
        QVERIFY(QFile::exists(data.filePath("icons/hicolor/scalable/apps/vitrine-desktop.svg")));
        EVENTUALLY(outputOf("xdg-mime", {"query", "default", "x-scheme-handler/vitrine"})
                   == "vitrine-desktop.desktop\n");
        m_desk->click("desktopEntry");
        QVERIFY(!QFile::exists(entry));
    }
};

VITRINE_TEST(DesktopTest)
#include "desktop_test.moc"
