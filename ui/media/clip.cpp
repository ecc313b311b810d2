#include "ui/media/clip.h"

#include "ui/text/plain.h"

#include <QDateTime>
#include <QRegularExpression>

#include <algorithm>

namespace vitrine::ui {
namespace {

// An agent wrote the note, so only its letters and digits go into the name of a file.
QString fileNameFor(const Step &step)
{
    static const QRegularExpression others("[^\\p{L}\\p{N}]+");
    const QDateTime at = QDateTime::fromMSecsSinceEpoch(step.at.time_since_epoch().count());
    return (at.toString("yyyy-MM-dd HH.mm.ss ") + plainLine(step.note, 50).replace(others, " ")).simplified();
}

} // namespace

std::vector<Clip> clipsOf(const std::string &boxId, const Step &step)
{
    const QString name = fileNameFor(step);
    std::vector<Clip> clips;
    for (const Media &media : step.media)
        clips.push_back(
            {{}, boxId, step.id, media.id, media.url, media.kind == MediaKind::Recording, media.durationSec, name});
    for (const HumanAttachment &sent : step.attachments) {
        clips.push_back({{},
                         boxId,
                         step.id,
                         sent.id,
                         sent.url,
                         sent.kind == AttachmentKind::Recording,
                         sent.durationSec.value_or(0),
                         name});
    }
    std::stable_partition(clips.begin(), clips.end(), [](const Clip &clip) { return clip.isRecording; });
    return clips;
}

std::optional<double> recordedSeconds(const Step &step)
{
    std::optional<double> seconds;
    for (const Media &media : step.media) {
        if (media.kind == MediaKind::Recording)
            seconds = seconds.value_or(0) + media.durationSec;
    }
    for (const HumanAttachment &sent : step.attachments) {
        if (sent.kind == AttachmentKind::Recording)
            seconds = seconds.value_or(0) + sent.durationSec.value_or(0);
    }
    return seconds;
}

QString playTimeText(Millis time)
{
    const qint64 seconds = std::max<qint64>(0, (time + 500ms) / 1s);
    const auto twoDigits = [](qint64 number) { return QString::number(number).rightJustified(2, '0'); };
    const QString minutes = seconds < 3600 ? QString::number(seconds / 60)
                                           : QString::number(seconds / 3600) + ':' + twoDigits(seconds / 60 % 60);
    return minutes + ':' + twoDigits(seconds % 60);
}

} // namespace vitrine::ui
