/* stdnoreturn.h: functions that do not return (C17 7.23). */
#ifndef __CLEF_STDNORETURN_H
#define __CLEF_STDNORETURN_H

#define noreturn _Noreturn

#endif
