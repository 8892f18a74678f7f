import addFormats from 'ajv-formats';
import { Ajv2020 } from 'ajv/dist/2020.js';

/** A function that throws unless a response's status, type and body are ones that `document` gives for the request. */
export function responseChecker(document) {
  const ajv = addFormats(new Ajv2020({ strict: false }));
  const validators = new Map();
  const operations = Object.entries(document.paths).flatMap(([template, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      method: method.toUpperCase(),
      pattern: new RegExp(`^${template.replace(/\{\w+\}/g, '[^/]+')}/?$`),
      operation,
    })),
  );

  function validate(schema, response, label) {
    const name = JSON.stringify(schema);
    if (!validators.has(name)) validators.set(name, ajv.compile({ ...schema, components: document.components }));
    const validator = validators.get(name);
    if (!validator(response.body)) throw new Error(`${label} ${ajv.errorsText(validator.errors)}: ${response.text}`);
  }

  return (method, target, response) => {
    const [path] = target.split('?');
    const label = `${method} ${path} answered ${response.status}, against the OpenAPI document:`;
    const found = operations.find((entry) => entry.method === method && entry.pattern.test(path));
    if (!found) {
      if (method !== 'HEAD') validate({ $ref: '#/components/schemas/Error' }, response, label);
      return;
    }
    const documented = found.operation.responses[response.status];
    if (!documented) throw new Error(`${label} the status is not listed: ${response.text}`);
    const type = response.headers['content-type']?.split(';')[0];
    if (!documented.content && response.text === '') return;
    if (!documented.content?.[type]) throw new Error(`${label} ${type} is not listed`);
    if (type === 'application/json') validate(documented.content[type].schema, response, label);
  };
}
