// The API's page, drawn from its OpenAPI description.

import { call } from "./api.js";
import { h, render } from "../table/dom.js";
import { brand } from "./masthead.js";

const prose = (text = "") => text.split("`").map((piece, index) => (index % 2 ? h("code", null, piece) : piece));
const bodyOf = (message) => message?.content?.["application/json"]?.schema;
const between = (things, word) => things.map((thing, index) => [index ? word : "", thing]);

function typeOf(schema) {
  const name = schema.$ref?.split("/").at(-1);
  if (name) return h("a", { href: `#${name}` }, name);
  if (schema.anyOf) return between(schema.anyOf.map(typeOf), " | ");
  if (schema.type === "array") return ["list of ", typeOf(schema.items)];
  return schema.const ? JSON.stringify(schema.const) : (schema.type ?? "anything");
}

function table(rows) {
  const cells = (row) => h("tr", null, h("th", { scope: "row" }, row[0]), row.slice(1).map((cell) => h("td", null, cell)));
  return rows.length > 0 && h("table", null, rows.map(cells));
}

function route(path, method, { description, parameters = [], requestBody, responses, security }) {
  return h(
    "section.panel",
    null,
    h("h3", null, h("span.tag", null, method.toUpperCase()), " ", path),
    h("p", null, prose(description)),
    table([
      ...(security ? [["Authorization", "Bearer TOKEN", "header"]] : []),
      ...parameters.map((each) => [each.name, typeOf(each.schema), each.in]),
      ...(requestBody ? [["Body", typeOf(bodyOf(requestBody)), ""]] : []),
      ...Object.entries(responses).map(([status, response]) => [status, typeOf(bodyOf(response)), response.description]),
    ]),
  );
}

function model(name, { properties, required = [] }) {
  const rows = Object.entries(properties).map(([key, schema]) => [
    key,
    [typeOf(schema), !required.includes(key) && ", optional"],
    prose(schema.description),
  ]);
  return h("section.panel", { id: name }, h("h3", null, name), table(rows));
}

const { info, paths, components } = await call("openapi.json");
render(
  document.getElementById("app"),
  h("header.masthead", null, brand(), h("span.spacer"), h("a.button.quiet", { href: "openapi.json" }, "openapi.json")),
  h(
    "main.docs",
    null,
    h("h1", null, "The API"),
    h("p", null, info.description),
    Object.entries(paths).map(([path, methods]) => Object.entries(methods).map((entry) => route(path, ...entry))),
    h("h2", null, "Bodies"),
    Object.entries(components.schemas).map((entry) => model(...entry)),
  ),
);
