"""What secrets are called and what they look like. Masking hides them, and memory refuses them.

Each pattern is the source of a regular expression. Match the names in any letter case.
"""

PASSWORD_NAMES = (
    r"pass(?:word|wd|phrase|code)|pwd?|jelsz(?:[oó]|av)\w{0,5}|contrase[nñ]a|clave de acceso|passwort|kennwort"
    r"|mot de passe|mdp"
)
KEY_NAMES = (
    r"(?:api|access|private|secret|signing|signature|replacement|license)[ _-]?key|token|secret"
    r"|(?:api|al[aá][ií]r[oó]|csere)[ -]?kulcs\w{0,4}|clave (?:de (?:la )?)?api|api[ -]?schl[uü]ssel|cl[eé] (?:d.)?api"
)
# Keys and tokens that their form gives away. Here the letter case counts.
KNOWN_KEY = (
    r"(?<![\w-])(?:(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|hf_|whsec_|npm_|shpat_|AIza)"
    r"(?=[a-z_-]{0,99}(?:[A-Z\d]|[a-z]{20}))[\w-]{16,}"
    r"|(?:AKIA|ASIA)[A-Z0-9]{16}\b|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|SG\.[\w-]{16,}\.[\w-]{16,})"
    r"|-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?:-----[\s\w+/=\\]{0,8000}?(?=-----END))?"
)
# In each of the rest, the first group is what leads up to the secret.
PASSWORD_IN_ADDRESS = r"(://[^\s:/@]{1,200}:)[^\s/@]{1,200}(?=@)"
HTTP_CREDENTIALS = (
    r"""(authori[sz]ation["']?[ ]{0,3}[:=][ ]{0,3}["']?(?:basic|bearer|digest|token)[ ]{1,3})[^\s"']+""",
    r"""(authori[sz]ation["']?[ ]{0,3}[:=][ ]{0,3}["']?)[\w.~+/=-]{16,}""",
    r"(\bbearer[ ]{1,3})(?=[a-z]{0,40}[\d_=+/-])[\w.~+/=-]{8,}",
    r"""(cookie["']?[ ]{0,3}[:=][ ]{0,3}["']?)[\w.-]{1,100}=[^\s;"']*(?:; ?[\w.-]{1,100}=[^\s;"']*)*""",
)
# "Odoo login admin / Hunter2!x" and "Our wifi: Sunflower2024!" name a way in, and no password.
_ACCESS_NAMES = (
    r"log[ -]?(?:in|on)s?|sign[ -]?in|credentials?|creds|user(?:name)?|wi-?fi|wlan|vpn|bel[eé]p[eé]s\w{0,4}"
    r"|bejelentkez[eé]s\w{0,4}|felhaszn[aá]l[oó]\w{0,4}|hozz[aá]f[eé]r[eé]s\w{0,3}|zugang\w{0,6}|anmeld\w{1,8}|acceso"
    r"|admin|root|credenciales|usuario|identifiants?|connexion|netbank\w{0,3}"
)
# Letters of both cases with a digit, or letters with a digit and a symbol. No path, address or reference.
_MADE_UP = (
    r"""(?=[^\s/]{0,40}\d)(?![^\s/]{0,60}@[\w-]{1,60}\.\w)(?:"""
    r"""(?=[^\s/]{0,40}[a-z])(?=[^\s/]{0,40}[!#$%^&*])(?![#$]\d)[^\s/"',;:()]{5,59}[^\s/"'.,;:()]"""
    r"""|(?=[^\s/]{0,40}(?-i:[a-z]))(?=[^\s/]{0,40}(?-i:[A-Z]))[^\s/"'.,;:()-]{6,60}"""
    # After a user's name and a slash, a word with a number is enough.
    r"""|(?<= / )[a-z](?-i:[a-z]{2,30})[._-]?\d{3,8}"""
    r""")(?![^\s"'.,;)])"""
)
_IS = r"(?: ?[:=] ?| (?:is|es|ist|est|lautet) )"
_USER_AND_SLASH = (
    rf"{_IS}[^\s,;]{{1,60}}, |(?:[^\n;/]{{0,40}}\n)?[^\n;/]{{0,60}}? / |(?:[^\n;/]{{0,40}}?{_IS}| )[^\s/:]{{1,60}}/"
)
_WITH_USER_AND = r"[^\n;]{0,60}? (?:with|using|con|mit|avec) [^\s;]{1,60} (?:and|y|und|et) "
_ITS_VALUE_IS = rf"(?<!user)(?<!username)(?: [^\s:;.]{{1,20}}){{0,3}}?{_IS}"
PASSWORD_AFTER_LOGIN = (
    rf"""(\b(?:{_ACCESS_NAMES})\b(?:{_USER_AND_SLASH}|{_WITH_USER_AND}|{_ITS_VALUE_IS})["']?){_MADE_UP}"""
)
