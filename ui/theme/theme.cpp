#include "ui/theme/theme.h"

#include "ui/text/language.h"
#include "ui/theme/style.h"
#include "ui/theme/system_scheme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QIcon>
#include <QPalette>
#include <QSettings>
#include <QToolTip>

#include <memory>

namespace vitrine::ui {
namespace {

struct Shades
{
    QRgb light;
    QRgb dark;
};

constexpr Shades shadesOf(Tone tone)
{
    // clang-format off
    switch (tone) {
    case Tone::Window:           return {0xf6f7f9, 0x14161a};
    case Tone::Surface:          return {0xffffff, 0x1c1f25};
    case Tone::Stage:            return {0xeceef2, 0x101317};
    case Tone::Border:           return {0xe2e5ea, 0x2d313a};
    case Tone::Hover:            return {0xf1f3f6, 0x242830};
    case Tone::Selection:        return {0xe9edfd, 0x262d47};
    case Tone::Text:             return {0x1a1d23, 0xe9ebef};
    case Tone::Muted:            return {0x646c79, 0x98a0ad};
    case Tone::Accent:           return {0x3558e6, 0x6f8cff};
    case Tone::OnAccent:         return {0xffffff, 0x0d1226};
    case Tone::Good:             return {0x14854d, 0x22a565};
    case Tone::Neutral:          return {0x878e98, 0x7c838e};
    case Tone::Attention:        return {0xf0a020, 0xf0a020};
    case Tone::OnAttention:      return {0x241600, 0x241600};
    case Tone::AttentionSurface: return {0xfdf2dc, 0x382c15};
    case Tone::Bad:              return {0xd93640, 0xf0565e};
    case Tone::BadSurface:       return {0xfde9ea, 0x3b1f23};
    }
    // clang-format on
    return {};
}

const QStringList appearanceNames{"system", "light", "dark"};
const char *const appearanceKey = "appearance";
bool systemIsDark = false;
bool isDark = false;
bool isChinese = false;

void applyColors()
{
    const Appearance chosen = appearance();
    isDark = chosen == Appearance::System ? systemIsDark : chosen == Appearance::Dark;

    QPalette palette(color(Tone::Surface), color(Tone::Window));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, color(Tone::Text));
        palette.setColor(QPalette::Disabled, role, color(Tone::Neutral));
    }
    palette.setColor(QPalette::Base, color(Tone::Surface));
    palette.setColor(QPalette::ToolTipBase, color(Tone::Surface));
    palette.setColor(QPalette::PlaceholderText, color(Tone::Muted));
    palette.setColor(QPalette::Highlight, color(Tone::Accent));
    palette.setColor(QPalette::HighlightedText, color(Tone::OnAccent));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

QFont sized(int pixels, QFont::Weight weight)
{
    QFont made = QApplication::font();
    made.setPixelSize(isChinese ? qMax(12, pixels) : pixels); // Han characters blur below that
    made.setWeight(weight);
    return made;
}

void applyFonts()
{
    isChinese = catalogueFor(LanguageChoice::chosen(), QLocale::system().uiLanguages()) == "zh_CN";
    QStringList families{QFontDatabase::hasFamily("Inter")
                             ? QString("Inter")
                             : QFontDatabase::systemFont(QFontDatabase::GeneralFont).family()};
    // Many Han characters are drawn differently in Japan, whose shapes a fallback would come to first.
    if (isChinese)
        families << "Noto Sans CJK SC"
                 << "Source Han Sans SC"
                 << "WenQuanYi Micro Hei";
    QFont body = font(Type::Body);
    body.setFamilies(families);
    body.setHintingPreference(QFont::PreferVerticalHinting);
    body.setStyleStrategy(QFont::NoSubpixelAntialias);
    QApplication::setFont(body);
    QToolTip::setFont(body);
}

} // namespace

QColor color(Tone tone)
{
    const Shades shades = shadesOf(tone);
    return isDark ? shades.dark : shades.light;
}

QFont font(Type type)
{
    switch (type) {
    case Type::Body:
        break;
    case Type::Medium:
        return sized(13, QFont::Medium);
    case Type::Strong:
        return sized(13, QFont::DemiBold);
    case Type::Small:
        return sized(11, QFont::Normal);
    case Type::Heading:
        return sized(16, QFont::DemiBold);
    case Type::Title:
        return sized(20, QFont::Bold);
    case Type::Section: {
        QFont section = sized(11, QFont::DemiBold);
        section.setCapitalization(QFont::AllUppercase);
        section.setLetterSpacing(QFont::AbsoluteSpacing, 0.4);
        return section;
    }
    case Type::Code: {
        QFont code = QFontDatabase::systemFont(QFontDatabase::FixedFont);
        code.setPixelSize(12);
        return code;
    }
    }
    return sized(13, QFont::Normal);
}

void installTheme()
{
    // A desktop that has no settings portal shows its preference in the palette that it gives to Qt.
    systemIsDark = QApplication::palette().window().color().lightness() < 128;
    QApplication::setStyle(std::make_unique<Style>().release());
    QApplication::setWindowIcon(QIcon(":/icons/vitrine.svg"));

    applyFonts();
    QObject::connect(&LanguageChoice::instance(), &LanguageChoice::changed, qApp, applyFonts);
    applyColors();
    QObject::connect(new SystemScheme(QDBusConnection::sessionBus(), qApp), &SystemScheme::changed, qApp,
                     [](bool dark) {
                         systemIsDark = dark;
                         applyColors();
                     });
}

Appearance appearance()
{
    return Appearance(qMax(0, int(appearanceNames.indexOf(QSettings().value(appearanceKey).toString()))));
}

void setAppearance(Appearance chosen)
{
    QSettings().setValue(appearanceKey, appearanceNames[int(chosen)]);
    applyColors();
}

} // namespace vitrine::ui
