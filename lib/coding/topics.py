"""What companies buy, in the words that invoices and charts of accounts use for it.

>>> [topic_of(text).name for text in ("Raktár bérleti díj", "Notebook 14 inch", "Laptop repair")]
['rent', 'equipment', 'repairs']
>>> topic_of("XK-200") is None
True
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from ..words import spaced

# A running cost is never a fixed asset, however dear. A durable thing may be one.
Nature = Literal["service", "consumable", "durable", "other"]


@dataclass(frozen=True)
class Topic:
    """Words are without accents. Each is the start of a word, or all of one with "." after it, or a part with "*"."""

    name: str
    nature: Nature
    # On an invoice's line, or in its vendor's name.
    line_words: str
    # In the names of the accounts for it, the most telling first.
    account_words: str

    @property
    def is_running_cost(self) -> bool:
        return self.nature in ("service", "consumable")

    @cached_property
    def line_pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(map(_pattern, self.line_words.split())))

    def account_rank(self, account_name: str) -> int | None:
        """0 for the most telling name, and None for an account that is not for this."""
        words = spaced(account_name)
        return next((rank for rank, one in enumerate(self._account_patterns) if one.search(words)), None)

    @cached_property
    def _account_patterns(self) -> list[re.Pattern[str]]:
        return [re.compile(_pattern(word)) for word in self.account_words.split()]


ADVANCE = Topic(
    "advance",
    "other",
    "*eloleg. *eloleget. elolegszamla advance. advances. down_payment prepayment *anzahlung acompte anticipo acconto "
    "voorschot zaloh zaliczk",
    "other_advance egyeb_eloleg advances_to_suppliers advance *eloleg *anzahlung acompte anticipo prepayment",
)
IMPORT_VAT = Topic("import_vat", "other", "import_vat import_afa einfuhrumsatz", "import_vat import_afa einfuhrumsatz")
_OTHER_SERVICES = "other_services_used egyeb_igenybe professional consult *beratung honorair other_services services"
SERVICES = Topic("services", "service", "szolgaltatas munkadij service. services. dienstleistung", _OTHER_SERVICES)

# The first that fits a line is its topic, so that a "laptop repair" is a repair and a "fuel surcharge" is freight.
TOPICS = (
    ADVANCE,
    IMPORT_VAT,
    Topic(
        "interest",
        "service",
        "*kamat interest. *zinsen interets intereses",
        "interest_pa fizetendo_kamat interest zins",
    ),
    Topic(
        "insurance",
        "service",
        "*biztosit insurance *versicherung assurance seguro assicuraz verzekering pojist casco",
        "insurance_fee biztositasi_dij. insurance *biztosit *versicherung assurance seguro",
    ),
    Topic(
        "duties",
        "service",
        "*illetek hatosagi vam. duty duties stamp_duty court_fee zoll. idegenforgalmi tourist_tax",
        "official hatosagi hivatalos duties illetek licenses gebuhren abgaben",
    ),
    Topic(
        "freight",
        "service",
        "*fuvar *szallitas *szallitmany futar *spedic *logisztika vamkezel utanvet uzemanyagfelar freight shipping "
        "delivery courier carriage haulage parcel customs fuel_surcharge *fracht versand spedition transport "
        "livraison envio spedizione doprav",
        "shipping freight szallitasi fuvar delivery carriage *fracht transport",
    ),
    Topic(
        "repairs",
        "service",
        "*javit *karbantart szerviz. *szerviz. szereles motorolaj *alkatresz repair maintenance servicing *reparatur "
        "*wartung instandhalt entretien reparac reparation manutenzione oprav",
        "repair javitasi karbantart maintenance *reparatur instandhalt entretien",
    ),
    Topic(
        "cleaning",
        "service",
        "*takarit *tisztit mosod cleaning laundry janitor *reinigung nettoyage limpieza pulizi uklid",
        "cleaning takarit reinigung nettoyage",
    ),
    Topic(
        "rent",
        "service",
        "*berlet berles *lizing uzemeltetesi rent. rents. rental lease leasing hire. *miete loyer alquiler affitto "
        "noleggio huur *najem pronajem czynsz",
        "rent. rental berleti lease leasing *miete loyer locations arrendamiento",
    ),
    Topic(
        "telecom",
        "service",
        "*mobil_ mobilinternet mobilparkol *internet *telefon tavkozl telekom telecom forgalmi_dij phone_bill "
        "phone_plan mobile_plan telephon broadband roaming postage postakoltseg mobilfunk",
        "telephone telefon telecom tavkozl internet communication postage",
    ),
    Topic(
        "utilities",
        "service",
        "villamos aram. aramdij *energia rendszerhasznalat foldgaz gazdij tavho *ivoviz szennyviz vizdij vizmu "
        "csatornadij viz. electricity energy power. water. sewage heating natural_gas kwh. *strom. stromv *wasser "
        "erdgas electricite elektrin",
        "electricity villany villamos utilities energy energia strom kozuzem",
    ),
    Topic(
        "fuel",
        "consumable",
        "*benzin olaj. gazolaj dizel uzemanyag diesel petrol. gasoline fuel. adblue kraftstoff carburant gasoleo",
        "fuel uzemanyag kraftstoff carburant vehicle",
    ),
    Topic(
        "travel",
        "service",
        "szallas. szallasdij szalloda repulojegy vonatjegy autopalya parkol hotel accommodation lodging flight "
        "airfare airline taxi parking toll. ubernachtung bahn hebergement",
        "travel utazasi kikuldetes reise voyage deplacement viaje",
    ),
    Topic(
        "meals",
        "service",
        "etel *fogyasztas. etterem vendeglo etkez catering restaurant meal lunch dinner bewirtung repas",
        "reprezentac entertainment meal etkezesi bewirtung reception",
    ),
    Topic(
        "advertising",
        "service",
        "*hirdet *reklam marketing advertis ads. campaign clicks sponsor *werbung anzeige publicit",
        "advertis reklam hirdet marketing *werbe publicit sales_expenses",
    ),
    Topic(
        "training",
        "service",
        "oktatas kepzes tanfolyam konferenci training course seminar conference schulung formation",
        "training oktatas kepzes fortbildung formation",
    ),
    Topic(
        "bank",
        "service",
        "bankkoltseg szamlavezet bank_fee bank_charge transaction_fee kontofuhrung",
        "bank_charge bank_fee bankkoltseg",
    ),
    Topic(
        "software",
        "service",
        "elofizet tarhely tamogatas havidij subscription plan. seats saas hosting cloud domain support abonnement "
        "serverbetrieb",
        f"software szoftver subscription it_costs edv hosting {_OTHER_SERVICES}",
    ),
    Topic(
        "advice",
        "service",
        "ugyved konyvel konyvvizsg *tanacsad berszamfejt *tervezes fordit jutalek kozjegyz legal lawyer attorney "
        "accounting bookkeeping audit consult payroll design. translation commission *beratung anwalt honorar conseil",
        _OTHER_SERVICES,
    ),
    Topic(
        "office",
        "consumable",
        "*papir *irodaszer toner tintapatron nyomtatvany boritek paper stationery cartridge envelope buromaterial",
        "office_supplies irodaszer stationery burobedarf fournitures office_expenses",
    ),
    Topic(
        "books",
        "consumable",
        "*konyv. folyoirat ujsag book. books. handbook magazine newspaper zeitschrift",
        "books konyvek zeitschrift",
    ),
    Topic(
        "building",
        "durable",
        "*epites *bovites felujit kivitelez construction renovation bauleistung",
        "befejezetlen beruhazas. under_construction work_in_progress im_bau buildings epulet",
    ),
    Topic(
        "equipment",
        "durable",
        "laptop notebook szamitogep szerver monitor nyomtato *butor *asztal. *gep. berendezes *allvany klima computer "
        "server. macbook workstation printer furniture desk. chair machine equipment forklift shelving rechner "
        "drucker *maschine mobel ordinateur",
        "office_admin irodai office_equipment equipment berendezes ausstattung fixed_asset",
    ),
    SERVICES,
)
# Counted pieces of which no word is known.
GOODS = Topic("goods", "other", "", "goods_sold eladott_aruk purchases wareneingang marchandises materials anyag")


@lru_cache(maxsize=8192)
def topic_of(text: str) -> Topic | None:
    words = spaced(text[:300])
    return next((topic for topic in TOPICS if topic.line_pattern.search(words)), None)


def is_no_cost(text: str) -> bool:
    """An advance or import VAT is a claim, and never belongs on the account of the vendor's other lines."""
    return topic_of(text) in (ADVANCE, IMPORT_VAT)


def names_an_advance(text: str) -> bool:
    return topic_of(text) is ADVANCE


def names_a_durable(text: str) -> bool:
    words = spaced(text)
    return any(topic.line_pattern.search(words) for topic in TOPICS if topic.nature == "durable")


def is_for_running_costs(account_name: str) -> bool:
    return any(topic.account_rank(account_name) is not None for topic in TOPICS if topic.is_running_cost)


def _pattern(word: str) -> str:
    return (word[1:] if word.startswith("*") else f" {word}").replace("_", " ").replace(".", " ")
