// A browser that translates a page replaces its text nodes. React then updates the old ones, and
// the page goes on showing old numbers. It rewrites an element's only child properly, though.
import ts from 'typescript';

const TEXT = ts.TypeFlags.StringLike | ts.TypeFlags.NumberLike;
const FIXED = ['Literal', 'JSXEmptyExpression'];

/** @typedef {{ type: string, value?: string, expression?: import('estree').Node }} Child */

/** @type {import('eslint').Rule.RuleModule} */
export const wholeText = {
  meta: { type: 'problem', schema: [] },
  create({ sourceCode, report }) {
    /** @param {import('estree').Node} expression */
    function mayBeText(expression) {
      /** @type {ts.Type} */
      const type = sourceCode.parserServices.getTypeAtLocation(expression);
      const kinds = type.isUnion() ? type.types : [type];
      // An empty string leaves no node, and a ReactNode may be anything.
      const texts = kinds.filter(
        (kind) => kind.flags & TEXT && !(kind.isStringLiteral() && !kind.value),
      );
      return texts.length > 0 && !kinds.some((kind) => kind.flags & ts.TypeFlags.BigIntLike);
    }
    return {
      /** @param {import('estree').Node} element */
      'JSXElement, JSXFragment'(element) {
        const { children } = /** @type {{ children: Child[] }} */ (
          /** @type {unknown} */ (element)
        );
        const shown = children.filter(
          ({ type, value }) => type !== 'JSXText' || !/^\s*\n\s*$/.test(value ?? ''),
        );
        if (shown.length < 2) return;
        for (const { expression } of shown) {
          if (!expression || FIXED.includes(expression.type) || !mayBeText(expression)) continue;
          report({
            node: expression,
            message: 'Text that can change must be the only child of its element.',
          });
        }
      },
    };
  },
};
