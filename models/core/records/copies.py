"""What else gives away the data that an administrator has closed, as far as Odoo's models declare it."""

from collections.abc import Iterator

from odoo import api, fields, models

# A model and one of its fields, or None for all of it.
Place = tuple[str, str | None]
TEXT = ("char", "text", "html")
NUMBER = ("integer", "float", "monetary")


def place_of(field: fields.Field) -> Place:
    return field.model_name, field.name


def with_own_parts(env: api.Environment, closed: set[Place]) -> set[Place]:
    """A model's lines, the field that an inherited one stands for, and the field behind a display name."""
    parts = {part for model, name in closed if model in env for part in _parts(env[model], name)}
    return closed if parts <= closed else with_own_parts(env, closed | parts)


def with_copies(env: api.Environment, closed: set[Place]) -> set[Place]:
    if not closed:
        return closed
    concrete = [env[name] for name, model in env.registry.items() if not model._abstract]
    sources = {place: made_of for model in concrete for place, made_of in _sources(model, closed)}
    found = set(closed)
    while copies := {place for place, made_of in sources.items() if not made_of.isdisjoint(found)} - found:
        found |= copies
    return found


def fields_along(model: models.Model, path: str) -> list[fields.Field]:
    found = []
    for name in path.split("."):
        found.append(field := model._fields[name])
        model = model.env[field.comodel_name] if field.relational else model
    return found


def _parts(model: models.Model, name: str | None) -> Iterator[Place]:
    if name is None:
        for field in model._fields.values():
            owner = field.type == "one2many" and model.env[field.comodel_name]._fields.get(field.inverse_name)
            if owner and owner.type == "many2one" and owner.required and owner.ondelete == "cascade":
                yield field.comodel_name, None
    elif name == "display_name":
        yield model._name, model._rec_name or name
    elif name in model._fields and model._fields[name].inherited:
        yield place_of(model._fields[name].inherited_field)


def _sources(model: models.Model, closed: set[Place]) -> Iterator[tuple[Place, set[Place]]]:
    # A report is a query on other models' tables.
    yield (model._name, None), {(other, name) for other, names in model._depends.items() for name in (None, *names)}
    own = [place_of(field) for field in model._fields.values() if field.related or place_of(field) in closed]
    for field in model._fields.values():
        if field.compute:
            made_of = set(_computed_from(model, field, closed))
            if field.type in TEXT and not field.store and not field.related:
                # Such a text, a display name for one, often uses fields that it does not declare.
                made_of.update(own)
            if field.name == "display_name":
                made_of.update(_searched_by_name(model))
            yield place_of(field), made_of


def _computed_from(model: models.Model, field: fields.Field, closed: set[Place]) -> Iterator[Place]:
    """Beyond the first step only what could hold a copy counts, or one closed field would close half of Odoo."""
    for chain in field.resolve_depends(model.env.registry):
        source = chain[-1]
        if field.type in TEXT:
            yield from (place_of(source), (source.model_name, None))
            if source.relational and ".".join(link.name for link in chain) in model.env.registry.field_depends[field]:
                yield from _name_of_linked(model.env[source.comodel_name], whole=field.name == model._rec_name)
        elif _kind(source) == _kind(field) or (len(chain) == 1 and place_of(source) in closed):
            yield place_of(source)


def _name_of_linked(model: models.Model, whole: bool) -> Iterator[Place]:
    """A record that is named after another, as a line is after its product, copies the whole display name."""
    parts = model.env.registry.field_depends[model._fields["display_name"]] if whole else ()
    return ((model._name, name) for name in (None, model._rec_name, *parts))


def _kind(field: fields.Field) -> object:
    if field.type in ("boolean", "selection"):
        return field
    return NUMBER if field.type in NUMBER else field.comodel_name or field.type


def _searched_by_name(model: models.Model) -> Iterator[Place]:
    for path in model._rec_names_search or ():
        *through, last = fields_along(model, path)
        yield from map(place_of, [*through, last])
        if last.relational:
            yield last.comodel_name, "display_name"
