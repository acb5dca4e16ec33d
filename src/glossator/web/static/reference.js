// The API's reference page, drawn from its OpenAPI description.

import { get } from "./api.js";
import { h } from "./dom.js";
import { card } from "./parts.js";

export async function referenceView() {
  const { paths, components } = await get("openapi.json");
  const resolved = (schema) => (schema.$ref ? components.schemas[schema.$ref.split("/").at(-1)] : schema);

  function typeOf(schema) {
    if (schema.$ref) return resolved(schema).title;
    if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
    if (schema.enum ?? schema.const) return (schema.enum ?? [schema.const]).map((one) => `"${one}"`).join(" | ");
    if (schema.maximum) return `${schema.minimum} to ${schema.maximum}`;
    return schema.items ? `[${typeOf(schema.items)}]` : schema.type;
  }

  /** The fields of the object that a schema is, holds a list of, or may be; and so on downwards. */
  function fields(schema, withDefaults) {
    const inner = schema.items ?? schema.anyOf?.[0];
    if (inner) return fields(inner, withDefaults);
    const { properties } = resolved(schema);
    const row = ([name, field]) => {
      const usual = withDefaults && field.default != null && `, by default ${JSON.stringify(field.default)}`;
      const line = [h("code", {}, name), " ", h("span.muted", {}, typeOf(field), usual)];
      const below = fields(field, withDefaults);
      return h("li", {}, below ? h("details", {}, h("summary", {}, line), below) : line);
    };
    return properties && h("ul", {}, Object.entries(properties).map(row));
  }

  function route({ path, method, description, parameters = [], requestBody, responses }) {
    const json = (part) => part?.content?.["application/json"]?.schema;
    const taken = json(requestBody) ?? { properties: Object.fromEntries(parameters.map((p) => [p.name, p.schema])) };
    const given = json(responses[200]);
    return h(
      "details.route",
      {},
      h("summary", {}, h("code", {}, h("b", {}, method.toUpperCase()), path), h("span.muted", {}, description)),
      h(
        "div.schemas",
        {},
        h("div", {}, h("h3", {}, requestBody ? "JSON body" : "Query parameters"), fields(taken, true)),
        given && h("div", {}, h("h3", {}, `Answer: ${typeOf(given)}`), fields(given)),
      ),
    );
  }

  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
  const groups = Map.groupBy(routes, ({ tags }) => tags[0]);
  const example = `curl ${location.origin}/api/explain --json '{"term": "cache", "top": 3}'`;
  return h(
    "div.stack",
    {},
    h("header.headword", {}, h("h1", {}, "JSON API"), h("a", { href: "/api/openapi.json" }, "OpenAPI description")),
    h("p", {}, "The answers are those of the command line's --json. Offsets count Unicode code points from 0."),
    h("pre", {}, example),
    [...groups].map(([name, members]) => card(name, null, members.map(route))),
  );
}
