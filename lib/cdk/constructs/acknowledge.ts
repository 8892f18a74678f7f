import type { IConstruct } from 'constructs';

/**
 * Records an exception to one of cdk-nag's AwsSolutions rules, for `scope` and all inside it. This is the entry that
 * `Validations.acknowledge` writes, which the older CDKs of the peer range lack. docs/construct.md lists the exceptions.
 */
export function acknowledge(scope: IConstruct, rule: string, reason: string): void {
  scope.node.addMetadata('aws:cdk:acknowledged-rules', { [`Annotation::AwsSolutions-${rule}`]: reason });
}
