export { describeLinkId as nameLink } from '../../sdk/link-id.js';
