// The bundler gathers a view's imported styles into one sheet.
declare module '*.css';
