export function pick<Row, Name extends keyof Row>(
  row: Row,
  names: Name[],
): NoInfer<Pick<Row, Name>> {
  return Object.fromEntries(names.map((name) => [name, row[name]])) as Pick<Row, Name>;
}
