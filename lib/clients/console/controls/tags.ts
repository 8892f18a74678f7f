export const splitTags = (typed: string): string[] => typed.split(/[,，、]/).map((tag) => tag.trim());

export const readTags = (typed: string): string[] => splitTags(typed).filter(Boolean);
