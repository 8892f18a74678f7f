const listExports = (template) =>
  Object.values(template?.Outputs ?? {}).flatMap(({ Export, Value }) =>
    Export ? [[Export.Name, JSON.stringify(Value)]] : [],
  );

const listImports = ({ Resources, Outputs }) =>
  Array.from(JSON.stringify([Resources, Outputs]).matchAll(/"Fn::ImportValue":"(.+?)"/g), ([, name]) => name);

/** A stack without a region of its own is taken to be in us-east-1. */
const getRegion = ({ environment }) => environment.split('/').at(-1).replace('unknown-region', 'us-east-1');

const toKey = (stack) => `${getRegion(stack)} ${stack.name}`;

/**
 * One account's stacks, under CloudFormation's documented rules for exports. An export's name is unique in its region,
 * an import needs its export, and an export that is imported can be neither changed nor removed.
 */
export class Account {
  #deployed = new Map();

  /** An account in which each of `assemblies` has been deployed in turn. */
  static with(...assemblies) {
    const account = new Account();
    for (const stacks of assemblies) account.deployAll(stacks);
    return account;
  }

  /** By region and name. */
  get templates() {
    return Object.fromEntries(Array.from(this.#deployed, ([key, { template }]) => [key, template]));
  }

  /** `cdk deploy --all --concurrency`: a stack starts once those that it depends on are done. Throws the first error. */
  deployAll(stacks) {
    const waiting = new Map(Object.values(stacks).map((stack) => [stack.id, stack]));
    while (waiting.size > 0) {
      const ready = [...waiting.values()].filter(({ dependencies }) => !dependencies.some((id) => waiting.has(id)));
      const errors = ready.flatMap((stack) => {
        waiting.delete(stack.id);
        try {
          this.deploy(stack);
          return [];
        } catch (error) {
          return error;
        }
      });
      if (errors.length > 0) throw errors[0];
    }
  }

  /** `cdk deploy --exclusively`. A stack that is refused stays as it was. */
  deploy(stack) {
    const exports = listExports(stack.template);
    const taken = this.#listNeighbours(stack).flatMap(({ template }) => listExports(template).map(([name]) => name));
    for (const name of listImports(stack.template)) {
      if (!taken.includes(name)) throw new Error(`No export named ${name} found`);
    }
    for (const [name] of exports) {
      if (!/^[A-Za-z\d:-]{1,255}$/.test(name)) throw new Error(`The export name ${name} is not valid`);
      if (taken.includes(name)) throw new Error(`Export with name ${name} is already exported`);
      taken.push(name);
    }
    this.#checkKept(stack, new Map(exports));
    this.#deployed.set(toKey(stack), stack);
  }

  /** `cdk destroy --exclusively`. */
  destroy(stack) {
    this.#checkKept(stack, new Map());
    this.#deployed.delete(toKey(stack));
  }

  #listNeighbours(stack) {
    return [...this.#deployed.values()].filter((one) => getRegion(one) === getRegion(stack) && one.name !== stack.name);
  }

  #checkKept(stack, exports) {
    for (const [name, value] of listExports(this.#deployed.get(toKey(stack))?.template)) {
      const user = this.#listNeighbours(stack).find(({ template }) => listImports(template).includes(name));
      if (!user || exports.get(name) === value) continue;
      const change = exports.has(name) ? 'updated' : 'deleted';
      throw new Error(`Export ${name} cannot be ${change} as it is in use by ${user.name}`);
    }
  }
}
