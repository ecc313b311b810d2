// The settings, changed in the real window and checked in the engine, in boxes and in a real gnome-keyring.
#include "access.h"
#include "forms.h"
#include "keyring.h"
#include "protocol/network_types.h"
#include "protocol/secret_types.h"
#include "protocol/snapshot_types.h"
#include "ui/settings/certificates.h"
#include "ui/settings/engine_settings.h"
#include "ui/settings/setting_text.h"

#include <QSslCertificate>
#include <QStringEncoder>
#include <QtTest/qtestdata.h>

#include <csignal>

using namespace vitrine;
using namespace vitrine::test;
using namespace vitrine::ui;

class SettingsTest : public QObject
{
    Q_OBJECT

    void open(const char *section) { m_desk->window().go({.kind = Place::Settings, .section = section}); }
    Settings saved() const { return loadSettings(m_desk->folder().settingsFile()).valueOr({}); }
    std::string printed(const std::string &box, const std::string &cmd)
    {
        return m_desk->run(box, cmd).out.value_or("");
    }
    std::string start(StartRequest request)
    {
        request.image = "stdlib";
        const Result<StartResult> started = m_desk->call(operations::start, request);
        return started ? started->id : started.error().message;
    }

    QByteArray authority(const QString &name) const
    {
        return outputOf("openssl", {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc",
                                    "-subj", "/CN=" + name, "-keyout", m_scratch.filePath("key.pem")})
            .toLatin1();
    }

    QTemporaryDir m_scratch;
    std::unique_ptr<Keyring> m_keyring;
    std::unique_ptr<Desk> m_desk;

private slots:
    void initTestCase()
    {
        m_keyring = std::make_unique<Keyring>();
        m_desk = std::make_unique<Desk>();
    }
    void cleanupTestCase()
    {
        m_desk.reset();
        m_keyring.reset();
    }

    void numbersAreReadAsThePersonWritesThem_data()
    {
        QTest::addColumn<QString>("locale");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("value"); // empty: refused
        QTest::newRow("a German comma") << "de_DE"
                                        << "defaultCpus"
                                        << "1,5"
                                        << "1.5";
        QTest::newRow("a point in German") << "de_DE"
                                           << "defaultCpus"
                                           << "1.5"
                                           << "1.5";
        QTest::newRow("German thousands") << "de_DE"
                                          << "defaultMemoryMb"
                                          << "4.096"
                                          << "4096";
        QTest::newRow("English thousands") << "en_US"
                                           << "defaultMemoryMb"
                                           << " 4,096 "
                                           << "4096";
        QTest::newRow("full-width digits") << "zh_CN"
                                           << "defaultMemoryMb"
                                           << "５１２"
                                           << "512";
        QTest::newRow("blank") << "en_US"
                               << "defaultCpus"
                               << " "
                               << "null";
        QTest::newRow("a comma in English") << "en_US"
                                            << "defaultCpus"
                                            << "1,5"
                                            << "";
        QTest::newRow("a fraction of a whole") << "en_US"
                                               << "defaultPids"
                                               << "100.5"
                                               << "";
        QTest::newRow("a unit") << "en_US"
                                << "defaultMemoryMb"
                                << "4 GB"
                                << "";
        QTest::newRow("no number") << "en_US"
                                   << "defaultCpus"
                                   << "nan"
                                   << "";
        QTest::newRow("huge") << "en_US"
                              << "defaultPids"
                              << "1e300"
                              << "";
    }
    void numbersAreReadAsThePersonWritesThem()
    {
        QFETCH(QString, locale);
        QFETCH(QString, name);
        QFETCH(QString, text);
        QFETCH(QString, value);
        const Result<Json> read = settingValue(name.toStdString(), text, QLocale(locale));
        COMPARE_TEXT(read ? read->dump() : "", value.toStdString());
    }

    void aDefaultReachesTheNextBoxAndABlankFieldRestoresIt()
    {
        m_desk->click("settingsLink");
        m_desk->openTab("Boxes");
        paste(*m_desk, "defaultMemoryMb", "768", Qt::Key_Return);
        choose(*m_desk, "defaultImage", "stdlib");
        EVENTUALLY(saved().defaultMemoryMb == 768 && saved().defaultImage == "stdlib");
        const Result<StartResult> box = m_desk->call(operations::start, {});
        VERIFY_OK(box);
        QCOMPARE(box->limits.memoryMb, 768);
        COMPARE_TEXT(box->image, "stdlib");

        paste(*m_desk, "defaultMemoryMb", "", Qt::Key_Return);
        EVENTUALLY(m_desk->text("defaultMemoryMb") == "4096" && saved().defaultMemoryMb == 4096);
    }

    void aRefusedValueIsShownAtItsFieldAndOutlivesThePage()
    {
        open("boxes");
        paste(*m_desk, "defaultCpus", "lots", Qt::Key_Return);
        EVENTUALLY(m_desk->text("defaultCpusProblem") == "Enter a number from 0.05 to 1024.");
        open("network");
        paste(*m_desk, "networkProxy", "gopher://<b>x", Qt::Key_Return);
        EVENTUALLY(m_desk->find("networkProxyProblem"));
        QVERIFY(!m_desk->find("refusalBanner"));

        m_desk->window().go({});
        open("boxes");
        QCOMPARE(m_desk->text("defaultCpus"), "lots");
        QVERIFY(m_desk->find("defaultCpusProblem"));
        open("network");
        QCOMPARE(m_desk->text("networkProxy"), "gopher://<b>x");
        COMPARE_TEXT(saved().networkProxy, "");
        paste(*m_desk, "networkProxy", "none", Qt::Key_Return);
        EVENTUALLY(saved().networkProxy == "none" && !m_desk->find("networkProxyProblem"));
    }

    void leavingThePageSavesAndAChangeElsewhereSparesWhatIsBeingTyped()
    {
        m_desk->window().activateWindow();
        open("storage");
        paste(*m_desk, "keepMediaDays", "3");
        m_desk->session().perform(operations::patchSettings, {Json::object({{"maxSnapshots", 7}})});
        EVENTUALLY(m_desk->text("maxSnapshots") == "7");
        QCOMPARE(m_desk->text("keepMediaDays"), "3");
        m_desk->window().go({});
        EVENTUALLY(saved().keepMediaDays == 3);
    }

    void aSecretGoesToTheKeychainAndComesOutInABox()
    {
        open("secrets");
        EVENTUALLY(m_desk->find("inKeychain") && m_desk->text("secretsStateTitle") == "No secrets yet");
        m_desk->click("addSecret");
        paste(*m_desk, "name", "PATH");
        paste(*m_desk, "value", "first line\r\nsecond é line\r\n");
        m_desk->click("confirm");
        QVERIFY(m_desk->find("nameProblem"));
        QCOMPARE(accessProblems(*m_desk->find("secretDialog")), QStringList());
        paste(*m_desk, "name", " DEPLOY_KEY ", Qt::Key_Return);
        EVENTUALLY(m_desk->find("secret DEPLOY_KEY"));
        QVERIFY(Keyring::entries().contains("first line\nsecond é line"));
        QVERIFY(!QFile::exists(QString::fromStdString(m_desk->folder().secretsFile())));
        COMPARE_TEXT(printed(start({.secrets = {"DEPLOY_KEY"}}), "printf %s \"$DEPLOY_KEY\" | base64"),
                     QString("first line\nsecond é line").toUtf8().toBase64().toStdString() + '\n');
    }

    void aSecretIsNeitherOverwrittenNorCutByAccident()
    {
        m_desk->click("addSecret");
        paste(*m_desk, "name", "DEPLOY_KEY");
        paste(*m_desk, "value", QString(70'000, 'x'), Qt::Key_Return);
        QVERIFY(m_desk->text("nameProblem").contains("There is a secret of this name"));
        paste(*m_desk, "name", "LONG", Qt::Key_Return);
        EVENTUALLY(m_desk->text("valueProblem").contains("maxSecretKb"));
        QCOMPARE(m_desk->text("value").size(), 70'000);
        m_desk->click("fromFile");
        pickFile(*m_desk, saveFile(m_scratch.filePath("to ken.txt"), "\xEF\xBB\xBF"
                                                                     "from a file\r\n"));
        EVENTUALLY(m_desk->text("value") == "from a file");
        m_desk->click("cancel");

        clickInRow(*m_desk, "secret DEPLOY_KEY", "edit");
        QTest::keyClick(m_desk->find("grantable"), Qt::Key_Space);
        m_desk->click("confirm");
        EVENTUALLY(rowText(*m_desk, "secret DEPLOY_KEY").contains("Only you"));
        QVERIFY(Keyring::entries().contains("first line"));

        clickInRow(*m_desk, "secret DEPLOY_KEY", "delete");
        QTest::keyClick(m_desk->find("confirmDialog")->focusWidget(), Qt::Key_Return);
        QVERIFY(!m_desk->find("confirmDialog"));
        QCOMPARE(m_desk->call(operations::secrets, {})->names.size(), 1);
        clickInRow(*m_desk, "secret DEPLOY_KEY", "delete");
        m_desk->click("confirm");
        EVENTUALLY(!m_desk->find("secret DEPLOY_KEY"));
        QVERIFY(!Keyring::entries().contains("first line"));
    }

    void anEnvironmentKeepsTheValuesThatWereLeftAlone()
    {
        open("environments");
        m_desk->click("addEnvironment");
        paste(*m_desk, "name", "staging");
        paste(*m_desk, "address0", "db.internal:port");
        paste(*m_desk, "target0", "127.0.0.1:5432");
        paste(*m_desk, "variable0", "DB_HOST");
        paste(*m_desk, "value0", "db.internal");
        m_desk->click("confirm");
        EVENTUALLY(m_desk->find("address0Problem"));
        QCOMPARE(accessProblems(*m_desk->find("environmentDialog")), QStringList());
        paste(*m_desk, "address0", "db.internal:5432", Qt::Key_Return);
        EVENTUALLY(rowText(*m_desk, "environment staging").contains("db.internal:5432 → 127.0.0.1:5432"));

        clickInRow(*m_desk, "environment staging", "edit");
        m_desk->click("addVariable");
        paste(*m_desk, "variable1", "DB_PORT");
        paste(*m_desk, "value1", "5432", Qt::Key_Return);
        EVENTUALLY(rowText(*m_desk, "environment staging").contains("DB_PORT"));
        COMPARE_TEXT(printed(start({.environment = "staging"}), ". .sbx/env; echo $DB_HOST $DB_PORT"),
                     "db.internal 5432\n");

        clickInRow(*m_desk, "environment staging", "delete");
        m_desk->click("confirm");
        EVENTUALLY(m_desk->text("environmentsStateTitle") == "No environments yet");
    }

    void privateNamesAreCheckedByTheEngine()
    {
        open("network");
        paste(*m_desk, "privateName", "a.example.test, http://b/", Qt::Key_Return);
        EVENTUALLY(m_desk->find("privateNameProblem"));
        QCOMPARE(m_desk->text("privateName"), "a.example.test, http://b/");
        paste(*m_desk, "privateName", "a.example.test, *.b.example.test:443", Qt::Key_Return);
        EVENTUALLY(m_desk->text("privateName").isEmpty());
        clickInRow(*m_desk, "private a.example.test", "delete");
        EVENTUALLY(saved().allowPrivate == std::vector<std::string>{"*.b.example.test:443"});
    }

    void certificatesAreReadHoweverTheyWereSaved()
    {
        const QByteArray pem = authority("One");
        const auto read = [this](const QByteArray &content) {
            const auto found = certificatesIn(saveFile(m_scratch.filePath("ca ü.crt"), content));
            return found ? *found : std::vector{found.error().message};
        };
        const QByteArray windows = QByteArray(pem).replace("\n", "\r\n");
        for (const QByteArray &form :
             {windows, "\xEF\xBB\xBF" + pem, QByteArray(pem).replace("\n", " \n  "), pem.trimmed(),
              "subject=One\n" + pem + contentOf(m_scratch.filePath("key.pem")), QSslCertificate(pem).toDer(),
              QByteArray(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(windows)))})
            QCOMPARE(read(form), std::vector{pem.toStdString()});
        QVERIFY(read(pem + pem.left(200))[0].starts_with("Certificate number 2 in ca ü.crt is damaged"));
        QVERIFY(read("")[0].starts_with("ca ü.crt holds no certificate"));
        QVERIFY(read(QByteArray(2 << 20, 'x'))[0].starts_with("ca ü.crt is larger"));
    }

    void authoritiesAreAddedFromAFileWithoutItsKey()
    {
        const QByteArray bundle = authority("Acme Root") + authority("Other");
        m_desk->click("addCertificate");
        pickFile(*m_desk, m_scratch.filePath("key.pem"));
        EVENTUALLY(m_desk->text("certificateProblem").contains("private key"));
        m_desk->click("addCertificate");
        pickFile(*m_desk, saveFile(m_scratch.filePath("all.pem"), bundle + contentOf(m_scratch.filePath("key.pem"))));
        EVENTUALLY(m_desk->find("certificate Acme Root") && !m_desk->find("certificateProblem"));
        QCOMPARE(saved().caCertificates.size(), 2);
        QVERIFY(!contentOf(QString::fromStdString(m_desk->folder().settingsFile())).contains("PRIVATE"));
        clickInRow(*m_desk, "certificate Other", "delete");
        m_desk->click("confirm");
        EVENTUALLY(saved().caCertificates.size() == 1);
    }

    void aSnapshotAppearsByItselfAndCanGoOnceNothingUsesIt()
    {
        open("images");
        EVENTUALLY(m_desk->text("snapshotsStateTitle") == "No snapshots");
        const std::string box = start({});
        m_desk->run(box, "head -c 3000000 /dev/urandom > big");
        const Result<SnapshotResult> made = m_desk->call(operations::snapshot, {box, "seeded"});
        VERIFY_OK(made);
        const QString row = "snapshot " + QString::fromStdString(made->snapshot);
        const Result<StartResult> user = m_desk->call(operations::start, {.snapshot = made->snapshot});
        VERIFY_OK(user);
        EVENTUALLY(rowText(*m_desk, row).contains("In use by 1 box"));

        open("storage");
        EVENTUALLY(m_desk->text("usage").contains("Snapshots: 3."));
        open("images");
        VERIFY_OK(m_desk->call(operations::stop, {user->id}));
        clickInRow(*m_desk, row, "delete");
        m_desk->click("confirm");
        EVENTUALLY(!m_desk->find(row));
    }

    void whatIsTypedSurvivesALostEngine()
    {
        open("boxes");
        m_desk->killEngine(SIGKILL);
        paste(*m_desk, "maxBoxes", "55", Qt::Key_Return);
        EVENTUALLY(m_desk->find("maxBoxesProblem"));
        open("secrets");
        EVENTUALLY(m_desk->text("secretsStateAction") == "Try again");
        m_desk->startEngine();
        EVENTUALLY(m_desk->text("secretsStateTitle") == "No secrets yet");
        open("boxes");
        QCOMPARE(m_desk->text("maxBoxes"), "55");
        QTest::keyClick(m_desk->find("maxBoxes"), Qt::Key_Return);
        EVENTUALLY(saved().maxBoxes == 55);
    }
};

VITRINE_TEST(SettingsTest)
#include "settings_test.moc"
