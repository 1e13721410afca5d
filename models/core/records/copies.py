"""What else holds, or gives away, the data that an administrator has closed.

Closing Product > Cost, for example, closes three kinds of field:

- its *parts*, where the value is really kept: the variant's Cost. These may not change either;
- its *ingredients*, from which it could be worked out, or which one method computes together with it;
- its *copies*: whatever is related to, computed from or searches any of those.

All of this follows from what Odoo's models declare, and from `UNDECLARED_COPIES`.
"""

from collections.abc import Iterator

from odoo import api, fields, models

# A model and one of its fields, or None for all of it.
Target = tuple[str, str | None]
TEXT = ("char", "text", "html")
NUMBER = ("integer", "float", "monetary")
# Accounting copies these values among an entry and its lines in its own code. Closing one of a set closes them all.
UNDECLARED_COPIES: list[set[Target]] = [
    {("account.move", "invoice_date_due"), ("account.move.line", "date_maturity")},
    {
        *(("account.move", name) for name in ("amount_untaxed", "amount_total")),
        *(("account.move.line", name) for name in ("price_subtotal", "price_total", "tax_base_amount")),
        *(("account.move.line", name) for name in ("balance", "amount_currency")),
    },
]


def target_of(field: fields.Field) -> Target:
    return field.model_name, field.name


def with_parts(env: api.Environment, closed: set[Target]) -> set[Target]:
    """Adds a model's lines, the field behind a display name, and the fields that another one stands for."""
    parts = {part for model, name in closed if model in env for part in _parts(env[model], name)}
    return closed if parts <= closed else with_parts(env, closed | parts)


def with_copies(env: api.Environment, closed: set[Target]) -> set[Target]:
    """Adds the ingredients of the closed fields, and then all copies."""
    if not closed:
        return closed
    found = closed | {target_of(other) for field in fields_among(env, closed) for other in _ingredients(env, field)}
    concrete = [env[name] for name, model in env.registry.items() if not model._abstract]
    sources = {target: made_of for model in concrete for target, made_of in _sources(model, closed, found)}
    while copies := {target for target, made_of in sources.items() if not made_of.isdisjoint(found)} - found:
        found |= copies
    return found


def fields_among(env: api.Environment, targets: set[Target]) -> list[fields.Field]:
    return [env[model]._fields[name] for model, name in targets if model in env and name in env[model]._fields]


def fields_along(model: models.Model, path: str) -> list[fields.Field]:
    found = []
    for name in path.split("."):
        found.append(field := model._fields[name])
        model = model.env[field.comodel_name] if field.relational else model
    return found


def is_line_field(model: models.Model, field: fields.Field) -> bool:
    """Whether the field holds records that live and die with this one."""
    owner = field.type == "one2many" and model.env[field.comodel_name]._fields.get(field.inverse_name)
    return bool(owner and owner.type == "many2one" and owner.required and owner.ondelete == "cascade")


def _parts(model: models.Model, name: str | None) -> Iterator[Target]:
    field = model._fields.get(name)
    if name is None:
        yield from ((lines.comodel_name, None) for lines in model._fields.values() if is_line_field(model, lines))
    elif name == "display_name":
        yield model._name, model._rec_name or name
    elif field and field.related:
        yield target_of(fields_along(model, field.related)[-1])
    elif field and field.inverse:
        # It is written through to what it is computed from. If it is stored as well, only a namesake is the same value.
        alike = _computed_from_alike(model.env, field)
        yield from (target_of(source) for source in alike if not field.store or source.name == name)
    elif field and field.type == "many2many":
        yield from map(target_of, model.env.registry.field_inverses[field])


def _ingredients(env: api.Environment, field: fields.Field) -> Iterator[fields.Field]:
    """A field that people can type over is only suggested by its sources, which therefore don't give it away."""
    if field.compute and field.readonly and field.name != "display_name":
        yield from _computed_from_alike(env, field)
        yield from (other for other in env.registry.field_computed[field] if _kind(other) == _kind(field))


def _computed_from_alike(env: api.Environment, field: fields.Field) -> Iterator[fields.Field]:
    declared = env.registry.field_depends[field]
    ends = (chain[-1] for chain in field.resolve_depends(env.registry) if _path(chain) in declared)
    return (source for source in ends if _kind(source) == _kind(field))


def _sources(model: models.Model, closed: set[Target], found: set[Target]) -> Iterator[tuple[Target, set[Target]]]:
    """The model and each of its fields, with what it may be a copy of."""
    # A report is a query on other models' tables.
    yield (model._name, None), {(other, name) for other, names in model._depends.items() for name in (None, *names)}
    own = [field for field in model._fields.values() if field.related or target_of(field) in found]
    for field in model._fields.values():
        made_of = {other for copies in UNDECLARED_COPIES if target_of(field) in copies for other in copies}
        if field.compute:
            made_of.update(_computed_from(model, field, closed))
        if not field.store and not field.related:
            made_of.update(_undeclared_sources(model, field, own, found))
        if field.name == "display_name":
            made_of.update(_searched_by_name(model))
        if made_of:
            yield target_of(field), made_of


def _undeclared_sources(
    model: models.Model, field: fields.Field, own: list[fields.Field], closed: set[Target]
) -> Iterator[Target]:
    """Code that computes or searches a field on the fly need not say what it reads, so the worst is assumed."""
    env = model.env
    if field.type in TEXT:
        # Such as a display name, or the search by any phone number.
        yield from map(target_of, own)
    elif field.type in ("float", "monetary") and not env.registry.field_depends[field]:
        # Such as what a customer owes, which its addon adds up from its other models.
        for name, field_name in closed:
            other = env.registry[name]._fields.get(field_name or "id") if name in env else None
            is_amount = other and (not field_name or other.type in ("float", "monetary"))
            if is_amount and env.registry[name]._original_module in field._modules:
                yield name, field_name


def _computed_from(model: models.Model, field: fields.Field, closed: set[Target]) -> Iterator[Target]:
    """Beyond the first step only what could hold a copy counts, or one closed field would close half of Odoo."""
    for chain in field.resolve_depends(model.env.registry):
        source = chain[-1]
        if field.type in TEXT:
            yield from (target_of(source), (source.model_name, None))
            if source.relational and _path(chain) in model.env.registry.field_depends[field]:
                yield from _name_of_linked(model.env[source.comodel_name], whole=field.name == model._rec_name)
        elif _kind(source) == _kind(field):
            yield from (target_of(source), *([(source.model_name, None)] if field.type in NUMBER else []))
        elif len(chain) == 1 and target_of(source) in closed:
            yield target_of(source)


def _name_of_linked(model: models.Model, whole: bool) -> Iterator[Target]:
    """A record that is named after another, as a line is after its product, copies the whole display name."""
    parts = model.env.registry.field_depends[model._fields["display_name"]] if whole else ()
    return ((model._name, name) for name in (None, model._rec_name, *parts))


def _searched_by_name(model: models.Model) -> Iterator[Target]:
    for path in model._rec_names_search or ():
        *through, last = fields_along(model, path)
        yield from map(target_of, [*through, last])
        if last.relational:
            yield last.comodel_name, "display_name"


def _kind(field: fields.Field) -> object:
    """Fields of one kind can hold the same value."""
    if field.type in ("boolean", "selection"):
        return field.type, field.name
    return next((kind for kind in (NUMBER, TEXT) if field.type in kind), field.comodel_name or field.type)


def _path(chain: tuple[fields.Field, ...]) -> str:
    return ".".join(link.name for link in chain)
