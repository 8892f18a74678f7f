import type { IConstruct } from 'constructs';

/**
 * Records exceptions to cdk-nag's AwsSolutions rules, for `scope` and all inside it. These are the entries that
 * `Validations.acknowledge` writes, which the older CDKs of the peer range lack. docs/construct.md lists the exceptions.
 */
export function acknowledge(scope: IConstruct, reasons: Readonly<Record<string, string>>): void {
  for (const [rule, reason] of Object.entries(reasons))
    scope.node.addMetadata('aws:cdk:acknowledged-rules', { [`Annotation::AwsSolutions-${rule}`]: reason });
}
