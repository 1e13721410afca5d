"""Product localisation: checks a product's taxes, accounts, tariff codes and translations against similar products.

`product_fields` lists the fields that this database has for the company's country. `product_check` proposes a value
for an empty one where similar products agree, and reports the rest.
"""

from . import ai_work_item
from . import tools
