import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;

// Runs each named class afresh, with the files N.in, N.out and N.err as its streams, and prints its
// status. A SecurityException stands for System.exit(2).
public class Runner {
    public static void main(String[] classes) throws Exception {
        PrintStream statuses = System.out;
        URL[] here = {new File(".").toURI().toURL()};
        for (int job = 0; job < classes.length; job++) {
            try (InputStream in = new FileInputStream(job + ".in");
                 PrintStream out = new PrintStream(job + ".out");
                 PrintStream err = new PrintStream(job + ".err");
                 URLClassLoader loader = new URLClassLoader(here, null)) {
                System.setIn(in);
                System.setOut(out);
                System.setErr(err);
                try {
                    loader.loadClass(classes[job]).getMethod("main", String[].class).invoke(null, (Object) classes);
                    statuses.println(0);
                } catch (InvocationTargetException failure) {
                    boolean isExit = failure.getCause() instanceof SecurityException;
                    if (!isExit) failure.getCause().printStackTrace();
                    statuses.println(isExit ? 2 : 1);
                }
            }
        }
    }
}
