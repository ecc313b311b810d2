#include "ui/settings/certificates.h"

#include "client/saved_text.h"
#include "ui/settings/small_file.h"
#include "ui/text/tr.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSslCertificate>

namespace vitrine::ui {

Result<std::vector<std::string>> certificatesIn(const QString &path)
{
    const QString name = QFileInfo(path).fileName();
    const std::string bytes = TRY(readSmallFile(path));
    const QString text = QString::fromStdString(textAsMeant(bytes).valueOr({}));

    // Qt's own reader skips a damaged one in silence, and stops at a line with spaces after it.
    static const QRegularExpression block("-----BEGIN CERTIFICATE-----([^-]*)(-----END CERTIFICATE-----)?");
    std::vector<std::string> found;
    for (const QRegularExpressionMatch &match : block.globalMatch(text)) {
        const QSslCertificate certificate(QByteArray::fromBase64(match.captured(1).toLatin1()), QSsl::Der);
        if (certificate.isNull()) {
            return invalidArgument(Tr::tr("Certificate number %1 in %2 is damaged or cut short. Export it again.")
                                       .arg(QString::number(found.size() + 1), name)
                                       .toStdString());
        }
        found.push_back(certificate.toPem().toStdString());
    }
    if (const QSslCertificate binary(QByteArray::fromStdString(bytes), QSsl::Der); found.empty() && !binary.isNull())
        found.push_back(binary.toPem().toStdString());
    if (!found.empty())
        return found;
    const QString sentence = text.contains("PRIVATE KEY")
                                 ? Tr::tr("%1 holds a private key. Choose the authority's certificate instead.")
                                 : Tr::tr("%1 holds no certificate. Choose a PEM or DER file.");
    return invalidArgument(sentence.arg(name).toStdString());
}

} // namespace vitrine::ui
