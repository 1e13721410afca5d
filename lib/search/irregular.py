"""English forms that no stemmer can lead back to their word. Those that are also other words are left out."""

_FORMS = """
    begin began begun, break broke broken, bring brought, build built, buy bought, catch caught, child children,
    choose chose chosen, come came, deal dealt, draw drew drawn, drink drank, drive drove driven, eat ate eaten,
    fall fell fallen, feel felt, find found, fly flew flown, forget forgot forgotten, freeze froze frozen,
    get got gotten, give gave given, go went gone goes, grow grew grown, hear heard, hold held, keep kept,
    know knew known, lead led, lend lent, lose lost, make made, man men, mean meant, meet met, pay paid,
    person people, ride rode ridden, rise risen, run ran, say said, see saw seen, seek sought, sell sold, send sent,
    show shown, sing sang sung, sleep slept, speak spoke spoken, spend spent, stand stood, steal stole stolen,
    take took taken, teach taught, tell told, think thought, throw threw thrown, understand understood, wear wore worn,
    win won, withdraw withdrew withdrawn, withhold withheld, woman women, write wrote written
"""
BASE_FORMS = {form: forms[0] for forms in map(str.split, _FORMS.split(",")) for form in forms[1:]}
