// A field's decorator is compiled to a call of a general helper. Ours return nothing, so they can be called directly.
import { parseSync, Visitor } from 'vite';

export const inlineDecorators = () => ({
  name: 'inline-decorators',
  transform(code, id) {
    if (!id.endsWith('.ts') || !code.includes('_decorate(')) return;
    const calls = [];
    new Visitor({
      CallExpression: (call) => void (call.callee.name === '_decorate' && calls.unshift(call)),
    }).visit(parseSync(id, code).program);
    const textOf = ({ start, end }) => code.slice(start, end);
    for (const call of calls) {
      const [{ elements }, prototype, name, descriptor] = call.arguments;
      if (elements.length !== 1 || !descriptor || textOf(descriptor) !== 'void 0') continue;
      const direct = `${textOf(elements[0])}(${textOf(prototype)}, ${textOf(name)})`;
      code = code.slice(0, call.start) + direct + code.slice(call.end);
    }
    return { code, map: null };
  },
});
