"""What a person's terminal can do, once their settings have had their say."""

from ..settings.game import Settings
from ..terminal.console import Console
from ..terminal.profiles import CHARSETS, WYSE, Profile, detect


def profile_for(console: Console, settings: Settings) -> Profile:
    if console.page:  # settings that suit an account's own terminal would spoil a browser
        return detect(console.term, "")._replace(colours=256 * settings.color)
    # With no terminal to go by, text is UTF-8 unless the locale says otherwise.
    profile = detect("xterm" if console.dumb else console.term, console.locale)
    if settings.charset != "AUTO":
        profile = profile._replace(charset=settings.charset, encoding=CHARSETS[settings.charset].encoding)
    charset = "ASCII" if settings.boxoff else profile.charset
    if profile.codes is WYSE and CHARSETS[charset].shifted:
        charset = "WYSE"
    field = not settings.modeon and (settings.modeoff or profile.field_attributes)
    colours = profile.colours if settings.color and not (field or console.no_colour) else 0
    return profile._replace(charset=charset, colours=colours, field_attributes=field)
