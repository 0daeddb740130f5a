import type { JSX } from 'react';
import { Link, useLocation } from 'wouter';
import mark from '../../resources/icons/icon.svg';
import classes from './App.module.css';

const PLACES = [
  { href: '/', label: 'Campaigns', covers: /^\/(campaigns\/.*|compare|new)?$/ },
  { href: '/studies', label: 'Studies', covers: /^\/studies/ },
  { href: '/settings', label: 'Settings', covers: /^\/settings/ },
];

export function TopBar(): JSX.Element {
  const [path] = useLocation();
  return (
    <header className={classes.bar}>
      <span className={classes.brand}>
        <img src={mark} alt="" width={24} height={24} />
        Foilwright
      </span>
      <nav className={classes.links} aria-label="Main">
        {PLACES.map(({ href, label, covers }) => (
          <Link
            key={href}
            href={href}
            className={classes.link}
            aria-current={covers.test(path) ? 'page' : undefined}
          >
            {label}
          </Link>
        ))}
      </nav>
    </header>
  );
}
